/* The opening of a window as rows of cells. Of a painted screen, it holds one look after another. */
#ifndef HUGER_READ_PICTURES_SAMPLE_ROWS_H
#define HUGER_READ_PICTURES_SAMPLE_ROWS_H

#include "huger/read/pictures/screen.h"

typedef struct {
    size_t start; /* in the sample's cells */
    size_t width;
    size_t origin; /* the first row with these cells: of a painted screen, few rows change at a time */
    Span piece;    /* that it came from, or up to which the screen was painted */
} SampleRow;

typedef struct {
    Buffer cells;
    SampleRow *rows;
    size_t count;
    bool painted;
} SampleRows;

/* A look at a painted screen ends in a row of text, which parts it from the next. */
SampleRows sample_rows_of(Span window, Screen *screen, bool painted);
Strip sample_rows_strip(const SampleRows *sample, size_t row);
void sample_rows_free(SampleRows *sample);

#endif
