/* One way that a program words a move: the role of each column in a group of rows. Once the pegs are found,
 * the step is the column that counts up, and the disk is the best of what is left. */
#ifndef HUGER_READ_MOVES_ROW_WORDING_H
#define HUGER_READ_MOVES_ROW_WORDING_H

#include "huger/read/moves/pattern.h"
#include "peg_columns.h"

typedef struct {
    Group group;
    PegColumns pegs;
    Tally peg_names;
    Tally disk_names;           /* empty where it names none */
    uint8_t roles[MAX_COLUMNS]; /* each a PieceKind */
    size_t length;              /* of the columns that tell the move; what follows only says it again */
    bool is_bare;               /* as columns_are_bare says */
    bool names_helper;          /* it names a third peg, as a call of the recursion does */
    bool narrates;              /* it tells of calls, towers or what might be, as much as of a move */
} RowWording;

/* Only `group` and `pegs` mean anything where the rows tell no move. */
RowWording row_wording_fit(const Columns *columns, const Tally *known_pegs, const Names *names);

static inline bool row_wording_tells_move(const RowWording *wording) {
    return wording->pegs.to != NO_COLUMN;
}

static inline bool row_wording_names_source(const RowWording *wording) {
    return wording->pegs.from != NO_COLUMN;
}

static inline bool row_wording_names_disk(const RowWording *wording) {
    return wording->disk_names.distinct > 0;
}

/* False where it is too long or too loose for a pattern. */
bool row_wording_to_pattern(const RowWording *wording, Pattern *pattern);

#endif
