/* Some programs tell each move twice, in two wordings. The second telling is an echo. This goes through a
 * window as the reader will, and finds the wordings that are echoes. */
#ifndef HUGER_READ_NOTES_ECHO_FINDER_H
#define HUGER_READ_NOTES_ECHO_FINDER_H

#include "huger/read/names/name_counts.h"

/* Completes a reading's wording with its own words, its echoes and `may_match_talk`. The scope is expected to
 * hold about so many moves. */
void echoes_learn(Scope scope, size_t expected_moves, Reading *reading);

#endif
