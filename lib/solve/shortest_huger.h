/* The shortest way between two Huger positions, by the recurrence in docs/mathematics.md. */
#ifndef HUGER_SHORTEST_HUGER_H
#define HUGER_SHORTEST_HUGER_H

#include "huger/solve/plan.h"
#include "pair_walks.h"

/* How one of a pair's transfers keeps its order, where plain ones would leave it the wrong way up. */
typedef enum { TWIST_NONE, TWIST_THREE_MOVES, TWIST_FOUR_MOVES } Twist;

/* What one pair does: a walk to its itinerary's first peg, the transfers, and a walk to its goal. */
typedef struct {
    const Walk *before;
    const Walk *after; /* NULL where it has no itinerary, and `before` goes all the way */
    Twist twist;
    Itinerary handed_down;
} PairRoute;

/* Returns the distance and, unless `routes` is NULL, each pair's part in it, the largest first. */
uint64_t huger_distance(const WalkTable *table, const Board *start, const Board *goal, PairRoute *routes);

NodeId huger_shortest(Plan *plan, const WalkTable *table, const Board *goal);

#endif
