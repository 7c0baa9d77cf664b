/* Reads the cells of a printed state in a line, in a reading's style, and says which peg each is. */
#ifndef HUGER_READ_STATES_CELLS_H
#define HUGER_READ_STATES_CELLS_H

#include "huger/read/reading.h"
#include "huger/read/shown_pegs.h"
#include "huger/read/states/cell_splitter.h"

/* Where the reading of states has got to. It starts zeroed, and does again after any other line. */
typedef struct {
    size_t next_cell;
    bool may_continue; /* the last cell, on the next line */
    size_t peg;        /* of that cell */
} CellCursor;

/* Sets the shown cells to those of a line. Returns the text that they take up, which has no data where there
 * are none. */
Span cells_read(Span line, const Reading *reading, CellCursor *cursor, ShownPegs *shown);

/* Adds a cell's disks to one peg of a state, in the form that state.h compares. Returns how many words. */
size_t cells_store(Span disks, const CellSyntax *syntax, bool zero_is_empty, Buffer *peg);

#endif
