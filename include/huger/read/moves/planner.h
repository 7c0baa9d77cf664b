/* Plans such as (move d1 d2 peg3), which say what a disk lies on rather than which peg it is on. */
#ifndef HUGER_READ_MOVES_PLANNER_H
#define HUGER_READ_MOVES_PLANNER_H

#include "huger/read/reading.h"

/* Where the window holds such a plan, sets its pattern and returns true. */
bool planner_learn(Span window, Pattern *pattern);

#endif
