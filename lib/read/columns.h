/* What each column of a group holds, and what the wording around it says of it. */
#ifndef HUGER_COLUMNS_H
#define HUGER_COLUMNS_H

#include "rows.h"

enum { MAX_TALLIED = 12, SAMPLED_ROWS = 200 };

typedef enum { CUE_NONE, CUE_FROM, CUE_TO, CUE_VIA, CUE_DISK, CUE_STEP, CUE_IGNORE } Cue;

typedef struct {
    Span values[MAX_TALLIED];
    uint32_t counts[MAX_TALLIED];
    size_t distinct; /* MAX_TALLIED means that many or more */
} Tally;

typedef struct {
    Tally tally;
    Span usual; /* its commonest value */
    bool is_mark;
    bool is_short;
    bool numeric;
    bool varies;
    bool counts_up;
    Cue direction;       /* CUE_FROM, CUE_TO or CUE_VIA */
    size_t direction_at; /* the column that says so */
    Cue noun;            /* CUE_DISK, CUE_STEP or CUE_IGNORE */
    bool after_peg_word;
    bool headed; /* a heading names it */
} Column;

typedef struct {
    Group group;
    size_t rows; /* how many of the group's were looked at */
    Column columns[MAX_COLUMNS];
    size_t count;
} Columns;

void tally_add(Tally *tally, Span value, uint32_t times);
uint32_t tally_count(const Tally *tally, Span value);

void columns_describe(Group group, Columns *columns);

/* A column that can hold a field: one that varies, or a likely name. */
static inline bool column_is_open(const Column *column) {
    return !column->is_mark && (column->varies || column->is_short);
}

/* In how many rows two columns agree. */
size_t columns_agreement(const Columns *columns, size_t a, size_t b);

/* In how many rows a column's value is one of these names. */
size_t column_rows_among(const Column *column, const Tally *names);

#endif
