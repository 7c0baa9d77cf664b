/* Some programs tell each move twice, in two wordings. The second telling is an echo. This goes through a
 * window as the reader will, and finds the wordings that are echoes. */
#ifndef HUGER_READ_NOTES_ECHO_FINDER_H
#define HUGER_READ_NOTES_ECHO_FINDER_H

#include "huger/read/names/name_counts.h"

typedef struct {
    size_t matches; /* of a pattern, that were taken for moves */
    uint64_t echoes[MAX_ECHOES];
    size_t echo_count;
} Echoes;

enum { ECHO_SAMPLE_MOVES = 256 };

Echoes echoes_find(Scope scope, const Reading *reading);

#endif
