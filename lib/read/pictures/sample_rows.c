#include <stdlib.h>

#include "huger/base/memory.h"
#include "sample_rows.h"

enum { MOST_LINES = 600, MOST_PAINTED_ROWS = 12000, MOST_CELLS = 1 << 16 };

static void add_row(Sheet *sheet, Strip strip, Span piece) {
    sheet->rows = memory_grow(sheet->rows, sheet->count, sizeof *sheet->rows);
    sheet->rows[sheet->count] =
        (SheetRow){sheet->cells.size / sizeof *strip.cells, strip.width, sheet->count, piece};
    sheet->count++;
    buffer_add(&sheet->cells, (Span){(const char *)strip.cells, strip.width * sizeof *strip.cells});
}

static void repeat_row(Sheet *sheet, size_t row, Span piece) {
    sheet->rows = memory_grow(sheet->rows, sheet->count, sizeof *sheet->rows);
    sheet->rows[sheet->count] = sheet->rows[row];
    sheet->rows[sheet->count++].piece = piece;
}

/* `last` is the first row of the last look. Returns that of the new one, if anything has changed. */
static size_t add_look(Sheet *sheet, Screen *screen, Span piece, size_t last) {
    static const uint32_t DIVIDER[] = {'e', 'n', 'd'};
    bool changed[SCREEN_ROWS];
    for (size_t row = 0; row < SCREEN_ROWS; row++) {
        changed[row] = screen_take_change(screen, row);
    }
    if (memchr(changed, true, sizeof changed) == NULL) {
        return last;
    }
    const size_t first = sheet->count;
    for (size_t row = 0, height = screen_height(screen); row < height; row++) {
        if (changed[row] || last + row + 1 >= first) {
            add_row(sheet, screen_row(screen, row), piece);
        } else {
            repeat_row(sheet, last + row, piece);
        }
    }
    add_row(sheet, (Strip){DIVIDER, LENGTH_OF(DIVIDER)}, piece);
    return first;
}

Sheet sheet_of(Span window, Screen *screen, bool painted) {
    Sheet sheet = {0};
    buffer_reserve(&sheet.cells, 1);
    size_t look = 0;
    for (Span piece; window.size > 0 && sheet.count < (painted ? MOST_PAINTED_ROWS : MOST_LINES) &&
                     sheet.cells.size < MOST_CELLS * sizeof(uint32_t);
         window = span_after(window, piece.size)) {
        piece = screen_piece(window, painted);
        if (painted) {
            screen_paint(screen, piece);
            look = add_look(&sheet, screen, piece, look);
        } else if (!screen_is_jump(piece, false)) {
            add_row(&sheet, screen_show_line(screen, piece), piece);
        }
    }
    return sheet;
}

Strip sheet_strip(const Sheet *sheet, size_t row) {
    return (Strip){(const uint32_t *)sheet->cells.data + sheet->rows[row].start, sheet->rows[row].width};
}

void sheet_free(Sheet *sheet) {
    buffer_free(&sheet->cells);
    free(sheet->rows);
}
