/* Printed states, compared with boards whatever their spacing, commas, brackets and letter case. */
#ifndef HUGER_STATE_H
#define HUGER_STATE_H

#include "huger/base/buffer.h"
#include "huger/text/names.h"

/* How a program writes the disks on a peg. */
typedef struct {
    const Names *names;
    bool top_first;
} Spelling;

/* One printed state: for each peg, its disks' names with at most a space between them. */
typedef struct {
    Buffer pegs[MAX_PEGS];
    uint32_t printed; /* a bit for each peg that was there */
} State;

void state_clear(State *state);
void state_free(State *state);

bool state_shows_peg(const State *state, size_t peg, const Board *board, Spelling spelling);

/* The first printed peg that differs from the board, or PEG_NONE. */
uint8_t state_first_difference(const State *state, const Board *board, Spelling spelling);

/* Finds a legal position, of any size, that would be printed this way. `I9J10` can have more than one
 * reading, so this is for sizing up a run; checks compare instead. */
bool state_parse(const State *state, Puzzle puzzle, uint8_t pegs, Spelling spelling, Board *board);

#endif
