/* Finds the cells of a printed state in a line: [3, 2] [] [1], or A: 3 2, or 3 2 | | 1. */
#ifndef HUGER_READ_STATES_CELLS_H
#define HUGER_READ_STATES_CELLS_H

#include "huger/read/reading.h"
#include "huger/read/shown_pegs.h"

enum { MAX_LINE_CELLS = 2 * MAX_PEGS };

typedef struct {
    Span noun;
    Span label;
    Span disks;
    const char *start; /* of the label, or of the cell where it has none */
    const char *end;
} RawCell;

typedef struct {
    RawCell cells[MAX_LINE_CELLS];
    size_t count;
} RawCells;

/* The cells that the line ends with, if all that they hold could be disks. */
void cells_split(Span line, const CellSyntax *syntax, const Names *names, RawCells *found);

/* True for a line of disks alone, as stand under a label. */
bool cells_continue(Span line, const Names *names);

/* Where the reading of states has got to. It starts zeroed, and does again after any other line. */
typedef struct {
    size_t next_cell;
    bool open; /* the last cell may go on */
    size_t peg;
} CellCursor;

/* Sets the shown cells to those of a line in the reading's style. Returns the text that they take up, which
 * has no data where there are none. */
Span cells_read(Span line, const Reading *reading, CellCursor *cursor, ShownPegs *shown);

/* Adds a cell's disks to one peg of a state, in the form that state.h compares. Returns how many words. */
size_t cells_store(Span disks, const CellSyntax *syntax, bool zero_is_empty, Buffer *peg);

#endif
