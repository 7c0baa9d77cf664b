/* Remembers what the general matcher made of whole lines. Step numbers aside, a solution has only a few
 * hundred different ones, so nearly every line is then a look-up. It never diagnoses. */
#ifndef HUGER_FAST_LINES_H
#define HUGER_FAST_LINES_H

#include "huger/reader.h"

enum { MEMO_SLOTS = 2048, MEMO_KEY_WORDS = 15 };

typedef struct {
    uint64_t words[MEMO_KEY_WORDS]; /* the text before the step number, then the text after it */
    uint8_t before;                 /* their sizes; `after` is 0 in a free slot */
    uint8_t after;
    Move move;
} MemoSlot;

/* A zeroed one is empty. */
typedef struct {
    MemoSlot slots[MEMO_SLOTS];
    uint16_t used[MEMO_SLOTS / 2];
    size_t used_count;
    bool has_step;
    size_t step_at; /* where the number stood in the line last stored */
} LineMemo;

void fast_lines_clear(LineMemo *memo);

/* `line` ends in its newline, and `step` is the part of it that may be any digits (or is empty). */
void fast_lines_store(LineMemo *memo, Span line, Span step, Move move);

/* Decodes up to BATCH_MOVES whole lines from the start of `text`, which it shortens. Returns their number. */
size_t fast_lines_decode(const LineMemo *memo, Span *text, Move *moves);

#endif
