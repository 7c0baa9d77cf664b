/* Plans such as (move d1 d2 peg3), which say what a disk lies on rather than which peg it is on. */
#ifndef HUGER_PLANNER_H
#define HUGER_PLANNER_H

#include "huger/reading.h"

/* Where the window holds such a plan, gives the reading its pattern and returns true. */
bool planner_learn(Span window, Reading *reading);

#endif
