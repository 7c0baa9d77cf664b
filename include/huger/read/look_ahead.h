/* Looks ahead just far enough to decide how an input is read. How far depends on the text, never on timing.
 */
#ifndef HUGER_READ_LOOK_AHEAD_H
#define HUGER_READ_LOOK_AHEAD_H

#include "huger/input/answer.h"
#include "huger/input/source.h"
#include "huger/read/reading.h"

enum { LINE_REACH = 8 * 1024 }; /* a longer line is taken in parts */

/* What was picked out of a reply. */
typedef struct {
    Buffer text; /* which the source then reads in the reply's place */
    uint64_t lines_before;
    uint64_t lines_left_out; /* not counting blank ones */
    Cut cut;
} Picked;

/* Consumes nothing, unless it picks an answer. False where the reply is too long for that. */
bool settle(Source *source, const ReadOptions *options, Reading *reading, Picked *picked);

/* The reading of a run that has a header. */
void settle_on_trace(const ReadOptions *options, Game claimed, Reading *reading);

#endif
