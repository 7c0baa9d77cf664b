/* Plans such as (move d1 d2 peg3), which say what a disk lies on rather than which peg it is on. */
#ifndef HUGER_PLANNER_H
#define HUGER_PLANNER_H

#include "huger/parse/reading.h"

/* Where the window holds such a plan, sets its pattern and returns true. */
bool planner_learn(Span window, Pattern *pattern);

#endif
