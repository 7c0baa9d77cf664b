/* Looks for the slips in a recursion that would write just what a student's program wrote. */
#ifndef HUGER_CHECK_HINTS_SLIPS_H
#define HUGER_CHECK_HINTS_SLIPS_H

#include "huger/check/hints/sampled_run.h"

/* Sets the fault's mistake and hint. Where a few slips each give the moves of every sample, the hint names
 * them all, and where many do, the fault is left as it is. If `tries_pairs`, and no one slip will do, two
 * slips together are tried. */
void slips_explain(const SampledRun *samples, size_t count, bool tries_pairs, Fault *fault);

#endif
