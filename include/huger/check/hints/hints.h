/* Names the likely bug behind a fault. A hint is given only where the evidence fits, and changes no verdict.
 */
#ifndef HUGER_CHECK_HINTS_HINTS_H
#define HUGER_CHECK_HINTS_HINTS_H

#include "huger/check/hints/pseudocode.h"
#include "huger/check/verdict.h"
#include "huger/replay/replay.h"

typedef struct {
    const Fault *fault;
    const Run *run; /* NULL for a run that is missing */
    const ReplayOptions *options;
    const ReaderTally *tally;
    Solver *solver;
    const Board *previous_final; /* NULL in the first run */
} Evidence;

/* A mistake that a slip in the recursion may explain better. */
extern const char PAST_THE_GOAL[];
/* And one that may explain a run with no moves. */
extern const char ONE_SIZE_LESS[];

/* Sets the fault's hint and mistake, where one fits. */
void hints_add(Fault *fault, const Evidence *evidence);
/* The same for what only all runs together show. It explains the faults in their moves, unless each has a
 * hint already. Also sets `ignores_size` and `has_one_slip`. */
void hints_add_for_all(Verdict *verdict, const SampledRun *samples, size_t count, Aspects required);

#endif
