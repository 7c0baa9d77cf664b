/* The shortest way between two Hanoi positions on three pegs. */
#ifndef HUGER_SHORTEST_HANOI_H
#define HUGER_SHORTEST_HANOI_H

#include "huger/solve/plan.h"

uint64_t hanoi_distance(const Board *start, const Board *goal);
NodeId hanoi_shortest(Plan *plan, const Board *goal);

#endif
