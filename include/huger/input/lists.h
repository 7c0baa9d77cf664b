/* Answers in prose, where drafts come first and the last `moves = [...]` is the one that counts. */
#ifndef HUGER_LISTS_H
#define HUGER_LISTS_H

#include "huger/input/source.h"

enum { MAX_LIST_INPUT_BYTES = 64 << 20 };

typedef struct {
    uint64_t start; /* offsets of what lies between the list's brackets */
    uint64_t end;
    uint64_t lines_before;
} ListPlace;

/* True where the text holds such a list with something in it. */
bool lists_are_in(Span text);

/* Reads to the end of the input, and leaves the source at the last list. False past MAX_LIST_INPUT_BYTES. */
bool lists_find_last(Source *source, ListPlace *place);

/* A line of a list without its comment. */
Span lists_without_comment(Span line);

#endif
