/* Finds the two columns of a group that hold the pegs. */
#ifndef HUGER_READ_MOVES_PEG_COLUMNS_H
#define HUGER_READ_MOVES_PEG_COLUMNS_H

#include "columns.h"

/* A cue is a word, a heading or an arrow that says which way a move goes. */
typedef struct {
    size_t from; /* NO_COLUMN where only the disk says where a move starts */
    size_t to;   /* NO_COLUMN where the rows tell no move */
    bool has_cue;
    bool both_have_cues;
    bool take_turns;   /* a few names are each now a source and now a target */
    bool is_ambiguous; /* either column could be the source */
    bool is_credible;  /* enough to be the input's only moves */
} PegColumns;

/* `known` holds peg names met elsewhere, if any. */
PegColumns peg_columns_find(const Columns *columns, const Tally *known);

#endif
