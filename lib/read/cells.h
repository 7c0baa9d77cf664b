/* Finds the cells of a printed state in a line: [3, 2] [] [1], or A: 3 2, or 3 2 | | 1. */
#ifndef HUGER_CELLS_H
#define HUGER_CELLS_H

#include "huger/reader.h"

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
void cells_split(Span line, CellKind kind, const Names *names, RawCells *found);

/* The cells of a line in a known style, and the text that they take up. Cells with no label get the peg
 * `next_peg` and those after it. Returns their number. */
size_t cells_read(Span line, const Reading *reading, size_t next_peg, Cell cells[MAX_PEGS], Span *region);

/* Sets one peg of a state. */
void cells_store(Cell cell, bool zero_is_empty, State *state);

#endif
