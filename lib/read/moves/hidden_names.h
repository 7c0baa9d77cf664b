/* Finds peg names that are not tokens of their own: those of several words, such as "old oak", and those that
 * are glued to the wording or to each other. */
#ifndef HUGER_READ_MOVES_HIDDEN_NAMES_H
#define HUGER_READ_MOVES_HIDDEN_NAMES_H

#include "huger/text/names.h"

/* Returns the number of names, or 0. */
size_t hidden_names_find(Span window, Name names[MAX_PEGS]);

#endif
