/* Makes a whole reading from one window of text. Four learners take their turns, for the pictures, the
 * states, the wording and the names, and each works on the text that those before it left unexplained.
 *
 * None of them knows the goal or plays the moves, so no reading is chosen because it passes. Those of states
 * and pictures do use the rules, to tell a position from other numbers. */
#ifndef HUGER_READ_LEARNER_H
#define HUGER_READ_LEARNER_H

#include "huger/read/reading.h"

enum { LEAD_IN_BYTES = 4 * 1024 }; /* before the first move, that bear on how it is read */

typedef struct {
    Span text;
    bool in_list;            /* it is the inside of a reply's `moves = [...]` */
    const Pattern *patterns; /* where these hold a move's, none is learned */
    size_t pattern_count;
    bool has_no_pictures; /* that is known, so none are looked for */
} Window;

typedef struct {
    size_t moves;
    size_t first_move_at; /* in the window */
    bool pegs_settled;    /* more text could not change their order */
} Findings;

Findings learner_read(Window window, const ReadOptions *options, Reading *reading);

#endif
