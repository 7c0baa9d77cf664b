/* Counts how often each of a few different values comes up, in any letter case. */
#ifndef HUGER_READ_MOVES_TALLY_H
#define HUGER_READ_MOVES_TALLY_H

#include "huger/base/span.h"

enum { MAX_TALLIED = 12 };

typedef struct {
    Span values[MAX_TALLIED];
    uint32_t counts[MAX_TALLIED];
    size_t distinct; /* MAX_TALLIED means that many or more */
} Tally;

void tally_add(Tally *tally, Span value, uint32_t times);
void tally_merge(Tally *tally, const Tally *other);
bool tally_has(const Tally *tally, Span value);

/* How many of a tally's values, with their repeats, are among `names`. */
size_t tally_among(const Tally *tally, const Tally *names);

#endif
