/* The lines that open and close a run. Each finder returns the text it means, or an empty span. */
#ifndef HUGER_READ_LANDMARKS_H
#define HUGER_READ_LANDMARKS_H

#include "huger/base/span.h"

/* From "#huger-trace" to the line's end. */
Span landmark_header(Span line);

/* "Starting at" with its punctuation, where a state or nothing follows. */
Span landmark_banner(Span line);

/* True for a line that has the "from" of the assignment's moves. */
bool landmark_may_be_assigned_move(Span line);

/* True where "Done" is all that the text says. */
bool landmark_is_done(Span text);

/* True for an indented bracket alone: an item of a list, which the next lines may fill. */
bool landmark_opens_record(Span line);

/* True for a line that is mostly the strokes of a picture. */
bool landmark_is_drawing(Span text);

#endif
