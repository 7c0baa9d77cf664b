/* The few words whose meaning the reader knows. They break ties and give direction; no wording needs them. */
#ifndef HUGER_WORDS_H
#define HUGER_WORDS_H

#include "huger/span.h"

typedef enum {
    WORD_FROM, /* these three stand before a peg */
    WORD_TO,
    WORD_VIA,
    WORD_FROM_AFTER, /* these two stand after one */
    WORD_TO_AFTER,
    WORD_DISK,
    WORD_DISKS,
    WORD_PEG,
    WORD_PEG_NAME,
    WORD_STEP,
    WORD_DEPTH,
    WORD_NARRATION,
    WORD_MOVES,
    WORD_TOTAL,
    WORD_SHORTEST,
    WORD_MEASURE,
    WORD_EMPTY,
    WORD_UNSET,  /* what a program prints where it meant a value */
    WORD_PROMPT, /* it starts one */
    WORD_KINDS
} WordKind;

bool word_is(Span word, WordKind kind);

/* 1 for a mark that points right, -1 for one that points left, else 0. */
int arrow_direction(Span mark);

#endif
