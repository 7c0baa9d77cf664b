/* One way that a program words a move. Once the pegs are found, the step counts up and the disk is what is
 * left. */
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
    bool bare;
    bool has_helper;
    bool narrates;
} RowWording;

/* Only `group` and `pegs` are set where the rows tell no move. */
RowWording wording_fit(const Columns *columns, const Tally *known_pegs, const Names *names);

/* False where it is too long for a pattern. */
bool wording_to_pattern(const RowWording *wording, Pattern *pattern);

#endif
