/* Picks the two columns of a group that hold the pegs. */
#ifndef HUGER_PEG_PAIR_H
#define HUGER_PEG_PAIR_H

#include "columns.h"

typedef struct {
    size_t from;
    size_t to;
    bool cued;      /* a word, a heading or an arrow gives the direction */
    bool ambiguous; /* the wording points both ways */
} PegPair;

/* `known` holds peg names met elsewhere, if any. False where no two columns are likely enough. */
bool peg_pair_find(const Columns *columns, const Tally *known, PegPair *pair);

/* True where the rows hold no wording but punctuation that points nowhere. */
bool columns_are_bare(const Columns *columns);

#endif
