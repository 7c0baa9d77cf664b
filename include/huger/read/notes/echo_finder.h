/* Goes through a window as the reader will, to see how its moves are told among its other lines. */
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

/* The unknown words that introduce a pattern's disk and pegs. Returns their number. */
size_t own_words_find(const Pattern *pattern, OwnWord words[MAX_OWN_WORDS]);

#endif
