/* Tells a wording of moves from prose that happens to hold two likely names. */
#ifndef HUGER_CREDIBILITY_H
#define HUGER_CREDIBILITY_H

#include "wording.h"

/* Rows whose pegs take turns speak for themselves. One or two, as in the smallest games, must look like a
 * move in their own words, or any error message could solve the one-disk puzzle. */
bool wording_is_credible(const Wording *wording, const Columns *columns, const Tally *given_pegs);

#endif
