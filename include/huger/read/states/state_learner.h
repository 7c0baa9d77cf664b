/* Finds out how a window prints states, if it does. */
#ifndef HUGER_READ_STATES_STATE_LEARNER_H
#define HUGER_READ_STATES_STATE_LEARNER_H

#include "huger/read/reading.h"

typedef struct {
    StateStyle style; /* with its labels in the order printed */
    Puzzle puzzle;    /* as the states look */
    bool disks_from_zero;
    size_t count;       /* how many were seen, up to a dozen */
    const char *first;  /* where the first starts, if it is a legal position */
    size_t source_cell; /* of the first move; MAX_PEGS where the states do not show it */
    size_t target_cell;
    size_t disks;   /* in the first legal one */
    size_t chained; /* how many are one move from the one before */
    size_t fit;     /* more is better */
} States;

/* Lines in the shape of states are states however wrong they are. */
States states_learn(Span window, bool bannered, const Reading *blank);

/* Overwrites the states in a window with blanks, so that they are not taken for moves. */
void states_erase(char *window, size_t size, const Reading *reading);

#endif
