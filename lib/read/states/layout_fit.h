/* Fits layouts to states in a syntax that is not known. One state is found by a stack of disks in it, and a
 * second by being like the first. What the two have in common is the layout. */
#ifndef HUGER_READ_STATES_LAYOUT_FIT_H
#define HUGER_READ_STATES_LAYOUT_FIT_H

#include "huger/read/states/layout.h"

enum { MAX_LAYOUTS = 24 };

/* Returns how many layouts might fit. The caller must weigh them. */
size_t layouts_fit(Span window, uint8_t pegs, StateLayout layouts[MAX_LAYOUTS]);

#endif
