#include <stdlib.h>

#include "huger/base/memory.h"
#include "sheet.h"

enum { MOST_LINES = 600, MOST_PAINTED_ROWS = 12000, MOST_CELLS = 1 << 19 };

static void add_row(Sheet *sheet, Strip strip, Span piece) {
    sheet->rows = memory_grow(sheet->rows, sheet->count, sizeof *sheet->rows);
    sheet->rows[sheet->count++] = (SheetRow){sheet->cells.size / sizeof *strip.cells, strip.width, piece};
    buffer_add(&sheet->cells, (Span){(const char *)strip.cells, strip.width * sizeof *strip.cells});
}

static void add_look(Sheet *sheet, Screen *screen, Span piece) {
    static const uint32_t DIVIDER[] = {'e', 'n', 'd'};
    bool changed = false;
    for (size_t row = 0; row < SCREEN_ROWS; row++) {
        changed |= screen_take_change(screen, row);
    }
    for (size_t row = 0, height = screen_height(screen); changed && row <= height; row++) {
        add_row(sheet, row < height ? screen_row(screen, row) : (Strip){DIVIDER, LENGTH_OF(DIVIDER)}, piece);
    }
}

Sheet sheet_of(Span window, Screen *screen, bool painted) {
    Sheet sheet = {0};
    buffer_reserve(&sheet.cells, 1);
    for (Span piece; window.size > 0 && sheet.count < (painted ? MOST_PAINTED_ROWS : MOST_LINES) &&
                     sheet.cells.size < MOST_CELLS * sizeof(uint32_t);
         window = span_after(window, piece.size)) {
        piece = screen_piece(window, painted);
        if (painted) {
            screen_paint(screen, piece);
            add_look(&sheet, screen, piece);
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
