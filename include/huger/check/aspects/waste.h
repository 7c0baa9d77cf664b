/* The `optimal` aspect. Steps so far plus distance left never falls, so it is tested once in a while, and
 * the first wasted move is found by bisection. */
#ifndef HUGER_CHECK_ASPECTS_WASTE_H
#define HUGER_CHECK_ASPECTS_WASTE_H

#include "huger/replay/run.h"

/* A zeroed one is ready. */
typedef struct {
    Solver *solver;
    Count shortest;
    bool following;
    /* Batches held back to be tested together, as a Huger distance costs as much as thousands of moves. */
    Board before;
    Buffer batches; /* copies whose pointers mean nothing */
    Buffer moves;
    Buffer texts;
} Waste;

void waste_begin(Waste *waste, Solver *solver, const Run *run);
void waste_follow(Waste *waste, Run *run, const Batch *batch);
void waste_end(Waste *waste, Run *run);
void waste_free(Waste *waste);

#endif
