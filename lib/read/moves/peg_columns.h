/* Finds the two columns of a group that hold the pegs. */
#ifndef HUGER_READ_MOVES_PEG_COLUMNS_H
#define HUGER_READ_MOVES_PEG_COLUMNS_H

#include "columns.h"

enum { NO_COLUMN = MAX_COLUMNS };

typedef struct {
    size_t from; /* NO_COLUMN where only the disk says where a move starts */
    size_t to;   /* NO_COLUMN where the rows tell no move */
    bool cued;   /* a word, a heading or an arrow gives the direction */
    bool ambiguous;
    bool take_turns; /* a few names are each now a source and now a target */
    bool both_cued;
    bool credible; /* so that they could be the input's only moves */
} PegColumns;

/* `known` holds peg names met elsewhere, if any. */
PegColumns peg_columns_find(const Columns *columns, const Tally *known);

#endif
