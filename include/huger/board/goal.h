/* Where a game must end: one position, or any finished one. A goal says only where the disks must lie. Which
 * moves are barred is for the board that is played on to say, whatever the goal's own boards have. */
#ifndef HUGER_GOAL_H
#define HUGER_GOAL_H

#include "huger/board/board.h"

enum { MAX_GOAL_POSITIONS = MAX_PEGS };

typedef struct {
    Board position; /* under `any`, only its game matters */
    bool any;
    uint8_t start_peg; /* under `any`, a Hanoi tower that stands here has gone nowhere */
} Goal;

Goal goal_default(Game game);
Goal goal_at(const Board *position);

/* A Hanoi tower on any peg that `start` is not a tower on; Huger's colours apart on any two pegs. */
Goal goal_any(const Board *start);

bool goal_reached(const Goal *goal, const Board *board);
bool goal_equal(const Goal *a, const Goal *b);

/* Lists the positions that meet the goal, the default goal first, and returns their number. */
size_t goal_positions(const Goal *goal, Board positions[MAX_GOAL_POSITIONS]);

#endif
