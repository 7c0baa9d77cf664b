/* Makes a whole reading from one window of text, in stages that each return a value: the pictures, the
 * states, the patterns, the names that they use, and the echoes among other lines. It makes no move, so no
 * reading is chosen for passing. */
#ifndef HUGER_READ_LEARNER_H
#define HUGER_READ_LEARNER_H

#include "huger/read/reading.h"

enum { LEAD_IN_BYTES = 4 * 1024 }; /* before the first move, that bear on how it is read */

typedef struct {
    Span text;
    bool in_list;
    const Pattern *patterns; /* where these hold a move's, none is learned */
    size_t pattern_count;
    bool undrawn; /* it is known to hold no pictures */
} Window;

typedef struct {
    size_t moves;
    size_t first_move_at;
    bool pegs_settled; /* more text could not change their order */
} Findings;

Findings learner_read(Window window, const ReadOptions *options, Reading *reading);

#endif
