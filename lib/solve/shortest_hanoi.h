/* Shortest solutions of Hanoi on three pegs that all reach each other. docs/mathematics.md gives the method.
 */
#ifndef HUGER_SOLVE_SHORTEST_HANOI_H
#define HUGER_SOLVE_SHORTEST_HANOI_H

#include "huger/solve/plan.h"

bool hanoi_pegs_are_joined(Game game);
/* Unknown past 2^64 - 1. */
Count hanoi_distance(const Board *start, const Board *goal);
/* From the plan's start. The distance must be known. */
NodeId hanoi_shortest(Plan *plan, const Board *goal);

#endif
