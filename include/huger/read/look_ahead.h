/* Looks ahead just far enough to decide how an input is read. How far depends on the text, never on timing.
 */
#ifndef HUGER_READ_LOOK_AHEAD_H
#define HUGER_READ_LOOK_AHEAD_H

#include "huger/read/reading.h"
#include "huger/read/reply.h"

enum { LINE_REACH = 8 * 1024 }; /* a longer line is taken in parts */

/* Sets the reading. It consumes nothing, unless it picks an answer out of a reply. */
void look_ahead(Source *source, const ReadOptions *options, Reading *reading, Picked *picked);

#endif
