/* Distances in Hanoi on more than three pegs, by breadth-first search from the goal. What has been searched
 * is kept for all threads, within 32 MiB, and a search goes only as far as it is asked to. */
#ifndef HUGER_SOLVE_SEARCH_H
#define HUGER_SOLVE_SEARCH_H

#include "huger/solve/plan.h"

/* True for at most 2^24 positions, or half that where moves are barred. */
bool search_covers(Game game);
/* Both need a game that is covered. The start says which moves are barred, and the goal only where
 * the disks must lie. The distance is not known where no way leads to the goal. */
Count search_distance(const Board *start, const Board *goal);
/* From the plan's start, which must have a distance. */
NodeId search_shortest(Plan *plan, const Board *goal);

#endif
