/* Finds out how a window prints states, if it does. */
#ifndef HUGER_STATE_LEARNER_H
#define HUGER_STATE_LEARNER_H

#include "huger/reading.h"

typedef struct {
    size_t states;       /* how many were seen, up to a dozen */
    const char *first;   /* where the first starts, if it is a legal position */
    size_t first_filled; /* which of its cells is the first with a disk */
} StateEvidence;

/* Sets the reading's style of states, with labels in the order printed, and what the states show of the
 * puzzle and the disks' names. Under a banner, labelled lines are states however wrong they are. */
StateEvidence states_learn(Span window, bool bannered, const ReadOptions *options, Reading *reading);

/* Overwrites the states in a window with blanks, so that they are not taken for moves. */
void states_erase(char *window, size_t size, const Reading *reading);

#endif
