/* Finds peg names that are not single words: several words long, or glued into the wording. */
#ifndef HUGER_READ_MOVES_PHRASES_H
#define HUGER_READ_MOVES_PHRASES_H

#include "huger/text/names.h"

/* Looks for lines of the form PREFIX name INFIX name SUFFIX. Returns the number of names, or 0. */
size_t phrases_find(Span window, Name names[MAX_PEGS]);

#endif
