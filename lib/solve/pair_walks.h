/* The twelve states of one Huger pair, and the walks between them that can be part of a shortest solution. */
#ifndef HUGER_PAIR_WALKS_H
#define HUGER_PAIR_WALKS_H

#include "huger/board/board.h"

enum { PAIR_STATES = 12, MAX_WALKS = 32 };

/* 3 * black's peg + garnet's peg, with garnet on top where they share one; 9 + the peg for black on top. */
typedef uint8_t PairState;

/* The pegs on which all smaller pairs must stand, in turn, reduced to what decides the cost. */
typedef struct {
    uint8_t first; /* PEG_NONE where they need not stand anywhere */
    uint8_t last;
    uint8_t transfers;
} Itinerary;

typedef struct {
    uint8_t length;
    uint8_t from[PAIR_STATES];
    uint8_t to[PAIR_STATES];
    Itinerary itinerary;
} Walk;

typedef struct {
    Walk walks[MAX_WALKS]; /* those with the fewest transfers first */
    size_t count;
} WalkList;

typedef struct {
    WalkList between[PAIR_STATES][PAIR_STATES];
} WalkTable;

void walk_table_fill(WalkTable *table);

PairState pair_stacked(uint8_t peg, Colour on_top);

/* The state of each pair, the largest first. */
void pair_states(const Board *board, PairState *states);

/* `a`, and then `b`. */
static inline Itinerary itinerary_join(Itinerary a, Itinerary b) {
    if (a.first == PEG_NONE || b.first == PEG_NONE) {
        return a.first == PEG_NONE ? b : a;
    }
    return (Itinerary){a.first, b.last, (uint8_t)(a.transfers + (a.last != b.first) + b.transfers)};
}

#endif
