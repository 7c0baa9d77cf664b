/* Finds what the names in sampled states mean: which puzzle they are of, which end of a peg comes first, and
 * what a 0 stands for. The meaning under which most of them are legal positions wins. */
#ifndef HUGER_READ_STATES_STATE_MEANING_H
#define HUGER_READ_STATES_STATE_MEANING_H

#include "state_samples.h"

typedef enum { ZERO_IS_NOTHING_SPECIAL, ZERO_IS_EMPTY, ZERO_IS_A_DISK } Zero;

typedef struct {
    Puzzle puzzle;
    Zero zero;
    bool top_first;

    /* How the samples fare under it. */
    bool first_is_legal;
    bool first_is_tower;
    size_t legal;
    size_t chained;     /* of those, how many are one move from the one before */
    size_t disks;       /* in the first legal one */
    size_t source_cell; /* of the first move; MAX_PEGS where they do not show it */
    size_t target_cell;
} Meaning;

/* Under the assignment's banner, a peg is always listed from the bottom. */
Meaning meaning_find(const StateSamples *samples, bool has_banner, const NameStyle *naming);

#endif
