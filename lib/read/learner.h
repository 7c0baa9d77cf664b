/* Learns from a window how its moves are worded. It is a pure function: no board, and no second try. */
#ifndef HUGER_LEARNER_H
#define HUGER_LEARNER_H

#include "selection.h"

/* Where moves are found, sets the reading's form, its patterns and the peg names met so far. */
Selection learner_learn(Span window, const ReadOptions *options, Reading *reading);

#endif
