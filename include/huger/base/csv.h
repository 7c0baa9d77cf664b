/* Tables as spreadsheets save them. */
#ifndef HUGER_BASE_CSV_H
#define HUGER_BASE_CSV_H

#include "huger/base/buffer.h"

typedef struct {
    char **cells;       /* without blanks at their ends */
    size_t count;       /* without the empty ones at the end */
    size_t typed_count; /* with those */
    size_t line;
} CsvRow;

typedef struct {
    CsvRow *rows; /* but for empty ones */
    size_t count;
    char separator;
    size_t unclosed_line; /* where a quote opens that never ends; 0 for none */
} CsvTable;

/* The text is UTF-8, with newlines. Cells are parted by commas, semicolons or tabs. */
CsvTable csv_parse(Span text);
void csv_free(CsvTable *table);
/* Empty past the row's end. */
const char *csv_cell(const CsvRow *row, size_t column);
/* The column with this heading in any letter case, or SIZE_MAX. */
size_t csv_column(const CsvRow *row, const char *heading);
/* A number with a decimal point or comma, and no sign. */
bool csv_number(const char *cell, double *number);

/* Adds a cell that a spreadsheet will take as text, never as a formula. */
void csv_add_cell(Buffer *out, Span text);
/* Adds a cell just as it is, for text that no student wrote and that a program will read. */
void csv_add_exact_cell(Buffer *out, Span text);

#endif
