/* Makes a whole reading from one window of text. */
#ifndef HUGER_WINDOW_H
#define HUGER_WINDOW_H

#include "huger/reading.h"

typedef struct {
    Span text;
    bool in_list;
    const Pattern *patterns; /* where these hold a move's, none is learned */
    size_t pattern_count;
} Window;

typedef struct {
    size_t moves;
    size_t first_move_at;
    bool pegs_settled; /* more text could not change their order */
} WindowFindings;

/* The reading of an input with no moves in it. */
void reading_reset(Reading *reading, const ReadOptions *options);

WindowFindings window_read(Window window, const ReadOptions *options, Reading *reading);

#endif
