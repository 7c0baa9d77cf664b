/* Cuts a line into the cells of a printed state, by one syntax. It knows nothing of which peg a cell is. */
#ifndef HUGER_READ_STATES_CELL_SPLITTER_H
#define HUGER_READ_STATES_CELL_SPLITTER_H

#include "huger/read/states/state_style.h"

enum { MAX_LINE_CELLS = 2 * MAX_PEGS };

/* In "Peg A: 3 2", the noun is "Peg" and the label is "A". */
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

#endif
