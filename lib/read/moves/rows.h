/* Cuts a window into rows, each of which may tell one move, and groups the rows by shape. */
#ifndef HUGER_READ_MOVES_ROWS_H
#define HUGER_READ_MOVES_ROWS_H

#include "huger/input/tokens.h"

enum { MAX_COLUMNS = 64 };

typedef enum {
    ROWS_OF_CLAUSES, /* a row is a line, or a part of a line that tells several moves */
    ROWS_OF_BLOCKS   /* a row is several lines */
} RowKind;

typedef struct {
    Tokens tokens;
    Tokens row_before; /* which may be a table's heading */
    uint64_t shape;
} Row;

/* Rows in the window's order; those of a group have one shape. */
typedef struct {
    Row *rows;
    size_t count;
} Group;

/* All rows, sorted so that group_next can take them apart. The caller frees `rows`. */
Group rows_of(Tokens window, RowKind kind);

/* Takes the leading group off `rows`; false when none is left. */
bool group_next(Group *rows, Group *group);

Span row_text(const Row *row);

#endif
