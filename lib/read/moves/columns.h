/* What each column of a group holds, and what the words around it say of it. */
#ifndef HUGER_READ_MOVES_COLUMNS_H
#define HUGER_READ_MOVES_COLUMNS_H

#include "rows.h"

enum { MAX_TALLIED = 12, SAMPLED_ROWS = 200 };

typedef struct {
    Span values[MAX_TALLIED];
    uint32_t counts[MAX_TALLIED];
    size_t distinct; /* MAX_TALLIED means that many or more */
} Tally;

typedef struct {
    Token token; /* the first row's */
    Tally tally;
    bool numeric;
    bool varies;
    bool counts;         /* up or down by ones */
    bool like_disks;     /* the first value is in every other row, as the smallest disk is */
    Senses direction;    /* one of SENSES_OF_DIRECTION, or 0 */
    size_t direction_at; /* the column that says so */
    Senses noun;         /* SENSE_DISK, SENSE_STEP, SENSE_OTHER or 0 */
    bool headed;         /* a table's heading says either */
} Column;

typedef struct {
    Group group; /* the rows that were looked at */
    Column items[MAX_COLUMNS];
    size_t count;
} Columns;

void tally_add(Tally *tally, Span value, uint32_t times);
void tally_merge(Tally *tally, const Tally *other);

/* How many of a tally's values, with their repeats, are among `names`. */
size_t tally_among(const Tally *tally, const Tally *names);

void columns_describe(Group group, Columns *columns);

/* A column that can hold a field: one that varies, or a likely name. */
static inline bool column_is_open(const Column *column) {
    return token_is_solid(&column->token) && (column->varies || column->token.is_short);
}

/* In how many rows two columns agree. */
size_t columns_agreement(const Columns *columns, size_t a, size_t b);

/* True where the rows hold nothing but fields and marks that point nowhere. */
bool columns_are_bare(const Columns *columns);

#endif
