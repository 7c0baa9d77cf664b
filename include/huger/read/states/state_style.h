/* How an input prints its states. A state is the disks on each peg, written as text. */
#ifndef HUGER_READ_STATES_STATE_STYLE_H
#define HUGER_READ_STATES_STATE_STYLE_H

#include "huger/read/states/layout.h"
#include "huger/text/names.h"

/* A cell is one peg's part of a printed state. */
typedef enum { CELLS_NONE, CELLS_LABELLED, CELLS_ENCLOSED, CELLS_COLUMNS, CELLS_FITTED } CellKind;

typedef struct {
    CellKind kind;
    char marks[3]; /* the two that enclose a cell, or the one between columns */
    StateLayout layout;
} CellSyntax;

typedef struct {
    CellSyntax syntax;
    size_t pegs;
    bool labelled;
    Name labels[MAX_PEGS];   /* by peg */
    uint8_t order[MAX_PEGS]; /* the peg of each cell, where they have no labels */
    Name noun;               /* the word before each label, as in "Peg A:" */
    bool one_line;
    bool continued; /* a peg's disks may stand on the lines under its label */
    bool top_first;
    bool zero_is_empty;
    bool opens_run; /* a state or a picture of the start comes before the first move */
    bool unchecked; /* states are printed, but nothing says which peg is which */
} StateStyle;

#endif
