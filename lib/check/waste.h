/* The `optimal` aspect. Steps so far plus distance left never falls, so it is tested once in a while, and
 * the first wasted move is found by bisection. */
#ifndef HUGER_CHECK_WASTE_H
#define HUGER_CHECK_WASTE_H

#include "huger/run.h"

enum { HELD_MOVES = 256 };

/* A zeroed one is ready. */
typedef struct {
    Solver *solver;
    Count shortest;
    bool following;
    /* Moves that came one at a time, held back to be tested together. */
    Board before;
    uint64_t done;
    Move moves[HELD_MOVES];
    uint64_t lines[HELD_MOVES];
    Buffer quotes; /* a line each */
    size_t count;
} Waste;

void waste_begin(Waste *waste, Solver *solver, const Run *run);
void waste_follow(Waste *waste, Run *run, const Batch *batch);
void waste_end(Waste *waste, Run *run);
void waste_free(Waste *waste);

#endif
