/* Any text parses, and a cell that is written stays one cell, and no formula. */
#include "huger/base/csv.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    CsvTable table = csv_parse((Span){(const char *)data, size});
    for (size_t i = 0; i < table.count; i++) {
        const CsvRow *row = &table.rows[i];
        require(row->count > 0 && row->line > 0 && *csv_cell(row, row->count) == '\0');
        for (size_t column = 0; column < row->count; column++) {
            const Span cell = span_of(csv_cell(row, column));
            double number = 0;
            require(!csv_number(cell.data, &number) || number >= 0);
            Buffer line = {0};
            buffer_text(&line, "a,b,c\nfirst,");
            csv_add_cell(&line, cell);
            buffer_text(&line, ",last\n");
            CsvTable again = csv_parse(buffer_span(&line));
            require(again.count == 2 && again.rows[1].count == 3 && again.unclosed_line == 0);
            require(span_trim(cell).size < 2 || !is_one_of(*csv_cell(&again.rows[1], 1), "=+@"));
            csv_free(&again);
            buffer_free(&line);
        }
    }
    csv_free(&table);
    return 0;
}
