/* Lines that differ only in their numbers and single letters teach one wording, however many they are. */
#ifndef HUGER_READ_MOVES_REPEATS_H
#define HUGER_READ_MOVES_REPEATS_H

#include "huger/base/span.h"

/* Blanks out all but the first lines of each run of such lines that have a word in them, and returns the text
 * without any blanks that this leaves at its end. */
Span repeats_erase(char *text, size_t size);

#endif
