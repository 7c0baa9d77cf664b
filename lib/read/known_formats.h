/* Readings that need little learning, because the input is in a format that is known: the assignment's
 * transcript, or the one in the config. */
#ifndef HUGER_READ_KNOWN_FORMATS_H
#define HUGER_READ_KNOWN_FORMATS_H

#include "huger/read/reading.h"

/* For text from a banner to the first move. False where that is not as the assignment has it. */
bool read_as_assigned(Span opening, const ReadOptions *options, Reading *reading);

/* Notes in a reading of the assignment's wording whether the text opens to the letter as its template does.
 */
void note_whether_exactly_as_assigned(Span text, const ReadOptions *options, Reading *reading);

/* False where the text neither opens as the config's template does, nor has as many moves in its wording as
 * in one that can be learned. */
bool read_by_template(Span window, const ReadOptions *options, Reading *reading);

#endif
