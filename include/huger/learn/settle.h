/* Looks ahead just far enough to decide how an input is read. How far depends on the text, never on timing.
 */
#ifndef HUGER_SETTLE_H
#define HUGER_SETTLE_H

#include "huger/input/lists.h"
#include "huger/parse/reading.h"

enum { LINE_REACH = 8 * 1024 }; /* a longer line is taken in parts */

/* Consumes nothing, unless the reading is of a last list: then the source is left at `list`.
 * False where the input is too long to find that list in. */
bool settle(Source *source, const ReadOptions *options, Reading *reading, ListPlace *list);

/* The reading of a run that has a header. */
void settle_on_trace(const ReadOptions *options, Game claimed, Reading *reading);

#endif
