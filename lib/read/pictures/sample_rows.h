/* The opening of a window as rows of cells. Of a painted screen, it holds one look after another. */
#ifndef HUGER_READ_PICTURES_SAMPLE_ROWS_H
#define HUGER_READ_PICTURES_SAMPLE_ROWS_H

#include "huger/read/pictures/screen.h"

typedef struct {
    size_t start; /* in the sheet's cells */
    size_t width;
    size_t origin; /* the first row with these cells: of a painted screen, few rows change at a time */
    Span piece;    /* that it came from, or up to which the screen was painted */
} SheetRow;

typedef struct {
    Buffer cells;
    SheetRow *rows;
    size_t count;
} Sheet;

/* A look at a painted screen ends in a row of text, which parts it from the next. */
Sheet sheet_of(Span window, Screen *screen, bool painted);
Strip sheet_strip(const Sheet *sheet, size_t row);
void sheet_free(Sheet *sheet);

#endif
