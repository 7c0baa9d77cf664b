/* Finds out how a window prints states, if it does. */
#ifndef HUGER_READ_STATES_STATE_LEARNER_H
#define HUGER_READ_STATES_STATE_LEARNER_H

#include "huger/read/reading.h"

enum { MAX_SAMPLED_STATES = 12 };

typedef struct {
    StateStyle style; /* with its labels in the order printed */
    bool has_banner;  /* the window has the assignment's, which promises states */
    Puzzle puzzle;    /* as the states look; PUZZLE_COUNT where they do not show it */
    bool disks_from_zero;
    size_t count;       /* how many were sampled */
    size_t chained;     /* how many of those are one move from the one before */
    const char *first;  /* where the first starts, if it is a legal position */
    size_t disks;       /* in the first legal one */
    size_t source_cell; /* of the first move; MAX_PEGS where the states do not show it */
    size_t target_cell;
    size_t fit; /* how well the style explains them; more is better */
} States;

static inline States states_none(void) {
    return (States){.puzzle = PUZZLE_COUNT, .source_cell = MAX_PEGS};
}

/* Lines in the shape of states are states however wrong they are. `naming` has the names and the game that
 * the options expect. */
States states_learn(Span window, const NameStyle *naming);

/* Overwrites the states in a window with blanks, so that they are not taken for moves. */
void states_erase(char *window, size_t size, const Reading *reading);

#endif
