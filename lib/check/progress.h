/* How far a run got towards its goal, from 0 to 1. Only a solved one gets 1. */
#ifndef HUGER_CHECK_PROGRESS_H
#define HUGER_CHECK_PROGRESS_H

#include "huger/check/verdict.h"

/* `judged` has its distances. `share_followed` is how much of the recursion the run followed. */
double progress_of_run(const Run *run, const RunVerdict *judged, double share_followed);

#endif
