/* Rows of one shape line up as a table, with a column for each token. This describes what each column holds,
 * and what the words around it say of it. */
#ifndef HUGER_READ_MOVES_COLUMNS_H
#define HUGER_READ_MOVES_COLUMNS_H

#include "rows.h"
#include "tally.h"

enum { SAMPLED_ROWS = 200, NO_COLUMN = MAX_COLUMNS };
/* Two disks take three moves. Up to that many rows, what is alike or unlike in them may be chance. */
enum { FEW_ROWS = 3 };

typedef struct {
    Token token; /* the first row's */
    Tally tally;

    /* What its values are like. */
    bool numeric;
    bool varies;
    bool counts;     /* up or down by ones */
    bool like_disks; /* the first value is in every other row, as the smallest disk is */

    /* What the words around it, or a table's heading, say of it. */
    Senses direction;    /* one of SENSES_OF_DIRECTION, or 0 */
    size_t direction_at; /* the column that says so */
    Senses noun;         /* SENSE_DISK, SENSE_STEP, SENSE_OTHER or 0 */
    bool has_heading;    /* its direction or noun comes from a table's heading */
} Column;

typedef struct {
    Group group; /* the rows that were looked at */
    Column items[MAX_COLUMNS];
    size_t count;
} Columns;

void columns_describe(Group group, Columns *columns);

/* True for a column that can hold a field of a move: one that varies, or a likely name. */
static inline bool column_may_be_field(const Column *column) {
    return token_is_solid(&column->token) && (column->varies || column->token.is_short);
}

/* In how many rows two columns agree. */
size_t columns_agreement(const Columns *columns, size_t a, size_t b);

/* True where the rows hold nothing but fields and marks that point nowhere, as "1, 0, 2" does. */
bool columns_are_bare(const Columns *columns);

#endif
