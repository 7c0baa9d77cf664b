/* Hanoi's recursion in the form hanoi(n, from, to), which works out its spare peg. */
#ifndef HUGER_CHECK_HINTS_SPARE_PEG_H
#define HUGER_CHECK_HINTS_SPARE_PEG_H

#include "huger/check/hints/sampled_run.h"

typedef enum { SPARE_EXPLAINS_NOTHING, SPARE_IS_FIXED, SPARE_IS_MISCOMPUTED } SpareSlip;

/* Whether the samples are what that recursion writes with some wrong rule for its spare peg. No list of wrong
 * formulas is needed, because the moves show which spare each call has used. */
SpareSlip spare_slip_in(const SampledRun *samples, size_t count);

#endif
