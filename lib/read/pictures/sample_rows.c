#include <stdlib.h>

#include "huger/base/memory.h"
#include "sample_rows.h"

enum { MOST_LINES = 600, MOST_PAINTED_ROWS = 12000, MOST_CELLS = 1 << 16 };

static void add_row(SampleRows *sample, Strip strip, Span piece) {
    sample->rows = memory_grow(sample->rows, sample->count, sizeof *sample->rows);
    sample->rows[sample->count] =
        (SampleRow){sample->cells.size / sizeof *strip.cells, strip.width, sample->count, piece};
    sample->count++;
    buffer_add(&sample->cells, (Span){(const char *)strip.cells, strip.width * sizeof *strip.cells});
}

static void repeat_row(SampleRows *sample, size_t row, Span piece) {
    sample->rows = memory_grow(sample->rows, sample->count, sizeof *sample->rows);
    sample->rows[sample->count] = sample->rows[row];
    sample->rows[sample->count++].piece = piece;
}

/* `last` is the first row of the last look. Returns that of the new one, if anything has changed. */
static size_t add_look(SampleRows *sample, Screen *screen, Span piece, size_t last) {
    static const uint32_t DIVIDER[] = {'e', 'n', 'd'};
    bool changed[SCREEN_ROWS];
    for (size_t row = 0; row < SCREEN_ROWS; row++) {
        changed[row] = screen_take_change(screen, row);
    }
    if (memchr(changed, true, sizeof changed) == NULL) {
        return last;
    }
    const size_t first = sample->count;
    for (size_t row = 0, height = screen_height(screen); row < height; row++) {
        const bool is_in_last_look = last + row + 1 < first;
        if (changed[row] || !is_in_last_look) {
            add_row(sample, screen_row(screen, row), piece);
        } else {
            repeat_row(sample, last + row, piece);
        }
    }
    add_row(sample, (Strip){DIVIDER, LENGTH_OF(DIVIDER)}, piece);
    return first;
}

SampleRows sample_rows_of(Span window, Screen *screen, bool painted) {
    SampleRows sample = {.painted = painted};
    buffer_reserve(&sample.cells, 1);
    const size_t most_rows = painted ? MOST_PAINTED_ROWS : MOST_LINES;
    size_t look = 0;
    while (window.size > 0 && sample.count < most_rows && sample.cells.size < MOST_CELLS * sizeof(uint32_t)) {
        const Span piece = screen_piece(window, painted);
        window = span_after(window, piece.size);
        if (painted) {
            screen_paint(screen, piece);
            look = add_look(&sample, screen, piece, look);
        } else if (!screen_is_jump(piece, false)) {
            add_row(&sample, screen_show_line(screen, piece), piece);
        }
    }
    return sample;
}

Strip sample_rows_strip(const SampleRows *sample, size_t row) {
    return (Strip){(const uint32_t *)sample->cells.data + sample->rows[row].start, sample->rows[row].width};
}

void sample_rows_free(SampleRows *sample) {
    buffer_free(&sample->cells);
    free(sample->rows);
}
