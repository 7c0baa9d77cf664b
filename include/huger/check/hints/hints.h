/* Names the likely bug behind a fault. A hint is given only where the evidence fits, and changes no verdict.
 */
#ifndef HUGER_CHECK_HINTS_HINTS_H
#define HUGER_CHECK_HINTS_HINTS_H

#include "huger/check/hints/sampled_run.h"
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

/* The mistakes in one run that all runs together may explain better. */
extern const char PAST_THE_GOAL[];
extern const char ONE_SIZE_LESS[];
extern const char OTHER_GOAL_PEG[];

/* True where the run reaches its goal, and only then goes wrong, by printing without end. */
bool run_never_ends_after_goal(const Run *run);

/* Sets the fault's hint and mistake, where one fits. A doubt is also worded so that it accuses nobody. */
void hints_add(Fault *fault, const Evidence *evidence);
/* A mistake that makes one run hard to read explains the like faults of the other runs too. */
void hints_spread(Verdict *verdict);
/* Sets the hints for what only all runs together show. It explains the faults in their moves, unless one hint
 * does so already. Also sets `ignores_size` and `has_one_slip`. */
void hints_add_for_all(Verdict *verdict, const SampledRun *samples, size_t count, Aspects required);

#endif
