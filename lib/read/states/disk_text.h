/* Tells whether text could be the disks on a peg. It is lenient, since wrong states must be read too. */
#ifndef HUGER_READ_STATES_DISK_TEXT_H
#define HUGER_READ_STATES_DISK_TEXT_H

#include "huger/text/names.h"

/* These two take a run of glyphs. */

/* True for a mark that stands between disks or round them. */
bool disk_text_is_separator(Span run);
/* True for "empty", and for the "ring" of "ring 3". */
bool disk_text_is_padding(Span run);

/* True where the text has nothing but those and what could be disks' names. */
bool disk_text_is_plausible(Span text, const Names *names);

/* True for a line of disks alone, as stand under a label. */
bool disk_text_is_whole_line(Span line, const Names *names);

#endif
