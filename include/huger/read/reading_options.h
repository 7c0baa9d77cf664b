/* Writes a reading as the options that a user would type for it, quoted for a shell. */
#ifndef HUGER_READ_READING_OPTIONS_H
#define HUGER_READ_READING_OPTIONS_H

#include "huger/read/reading.h"

/* Adds a phrase that says what kind of input it is, with the options that give its patterns and its pegs. No
 * option gives the style of states or pictures, or the disks' names, so those are learned again. */
void reading_describe(Buffer *out, const Reading *reading);

/* A new string: the --skip option for this line and the others of its wording. */
char *reading_skip_option(const Reading *reading, Span line);

#endif
