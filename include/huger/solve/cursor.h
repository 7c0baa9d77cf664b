/* Walks the moves of a plan, from any point, in memory that does not depend on its length. */
#ifndef HUGER_CURSOR_H
#define HUGER_CURSOR_H

#include "huger/solve/plan.h"

enum { MAX_CALL_DEPTH = 2 * MAX_DISKS, MAX_BLOCK_MOVES = 1024, MAX_BLOCKS = 128, NO_BLOCK = MAX_BLOCKS };

/* Consecutive moves, valid until the cursor is next used. */
typedef struct {
    const Move *moves;
    size_t count;
    size_t block; /* stretches with one block number hold the same moves; NO_BLOCK promises nothing */
} Stretch;

typedef struct Cursor Cursor;

/* The plan must outlive the cursor. */
Cursor *cursor_new(const Plan *plan);
void cursor_free(Cursor *cursor);

/* Puts the cursor after the first `done` moves, which must not exceed the plan's length. */
void cursor_seek(Cursor *cursor, uint64_t done);

/* The next moves, no more than `most` (at least 1); none at the plan's end. */
Stretch cursor_next(Cursor *cursor, uint64_t most);

const Board *cursor_board(const Cursor *cursor);

/* Straight after a seek: the named calls that the next move is inside, outermost first. */
size_t cursor_calls(const Cursor *cursor, Call calls[MAX_CALL_DEPTH]);

#endif
