/* The pegs that one line of a state, or one whole picture, shows. */
#ifndef HUGER_READ_SHOWN_PEGS_H
#define HUGER_READ_SHOWN_PEGS_H

#include "huger/base/span.h"
#include "huger/board/board.h"

/* One peg, and its disks as they are written. */
typedef struct {
    size_t peg;
    Span disks;
} Cell;

typedef struct {
    size_t disks;
    bool doubled; /* some disk is drawn twice */
} DrawnDisks;

typedef struct {
    Cell cells[MAX_PEGS];
    size_t cell_count;
    bool continues;        /* its one cell adds to the peg of the line before */
    Span picture;          /* the rows that the cells were drawn as; it has no data for a state in text */
    uint64_t picture_line; /* of the first of them */
    DrawnDisks drawn;
} ShownPegs;

#endif
