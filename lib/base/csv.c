#include "huger/base/csv.h"

#include <stdlib.h>

#include "huger/base/memory.h"

enum { SAMPLE_LINES = 8 };

/* Takes a cell off, up to its separator or line end. False where its quote is not closed. */
static bool take_cell(Span *rest, char separator, Buffer *cell, bool *has_stray_quote) {
    bool quoted = false;
    bool was_quoted = false;
    for (cell->size = 0; rest->size > 0 && (quoted || (*rest->data != separator && *rest->data != '\n'));
         *rest = span_after(*rest, 1)) {
        if (quoted && span_starts(*rest, "\"\"")) {
            buffer_char(cell, '"');
            *rest = span_after(*rest, 1);
        } else if (*rest->data == '"' &&
                   (quoted || (!was_quoted && span_trim(buffer_span(cell)).size == 0))) {
            quoted = !quoted;
            was_quoted = true;
        } else {
            *has_stray_quote |= *rest->data == '"';
            buffer_char(cell, *rest->data);
        }
    }
    return !quoted;
}

/* A sample ends at a quote within a cell, which may open lines that another separator would keep together. */
static CsvTable parse_with(Span text, char separator, bool is_sample) {
    bool has_stray_quote = false;
    CsvTable table = {.separator = separator};
    Buffer cell = {0};
    for (size_t line = 1; text.size > 0 && !(is_sample && (has_stray_quote || table.count == SAMPLE_LINES));
         line++) {
        CsvRow row = {.line = line};
        for (bool more = true; more; text = span_after(text, 1)) {
            table.unclosed_line = take_cell(&text, separator, &cell, &has_stray_quote) ? 0 : line;
            line += span_count(buffer_span(&cell), '\n');
            row.cells = memory_grow(row.cells, row.count, sizeof *row.cells);
            row.cells[row.count++] = memory_string(span_trim(buffer_span(&cell)));
            more = text.size > 0 && *text.data == separator;
        }
        row.typed_count = row.count;
        while (row.count > 0 && *row.cells[row.count - 1] == '\0') {
            free(row.cells[--row.count]);
        }
        if (row.count == 0) {
            free(row.cells);
        } else {
            table.rows = memory_grow(table.rows, table.count, sizeof row);
            table.rows[table.count++] = row;
        }
    }
    buffer_free(&cell);
    return table;
}

/* The right separator parts the most rows, and then the most cells. */
CsvTable csv_parse(Span text) {
    char best = ',';
    size_t best_merit = 0;
    for (const char *separator = "\t;,"; *separator != '\0'; separator++) {
        CsvTable sample = parse_with(text, *separator, true);
        size_t merit = 0;
        for (size_t i = 0; i < sample.count; i++) {
            merit += sample.rows[i].count > 1 ? text.size + sample.rows[i].count : 0;
        }
        if (merit > best_merit) {
            best = *separator;
            best_merit = merit;
        }
        csv_free(&sample);
    }
    return parse_with(text, best, false);
}

void csv_free(CsvTable *table) {
    for (size_t i = 0; i < table->count; i++) {
        for (size_t k = 0; k < table->rows[i].count; k++) {
            free(table->rows[i].cells[k]);
        }
        free(table->rows[i].cells);
    }
    free(table->rows);
    *table = (CsvTable){0};
}

const char *csv_cell(const CsvRow *row, size_t column) {
    return column < row->count ? row->cells[column] : "";
}

size_t csv_column(const CsvRow *row, const char *heading) {
    for (size_t i = 0; i < row->count; i++) {
        if (span_is(span_of(row->cells[i]), heading)) {
            return i;
        }
    }
    return SIZE_MAX;
}

bool csv_number(const char *cell, double *number) {
    char *copy = memory_printf("%s", cell);
    char *end = strchr(copy, ',');
    if (end != NULL) {
        *end = '.';
    }
    *number = strtod(copy, &end);
    const bool fine = end > copy && *end == '\0' && is_one_of(*copy, "0123456789.") &&
                      copy[strspn(copy, "0123456789.Ee+-")] == '\0';
    free(copy);
    return fine;
}

static void add_cell(Buffer *out, const char *guard, Span text) {
    bool needs_quotes = false;
    for (size_t i = 0; i < text.size; i++) {
        needs_quotes |= is_one_of(text.data[i], ",;\"\n");
    }
    buffer_text(out, needs_quotes ? "\"" : "");
    buffer_text(out, guard);
    for (size_t i = 0; i < text.size; i++) {
        buffer_text(out, text.data[i] == '"' ? "\"" : "");
        buffer_char(out, text.data[i]);
    }
    buffer_text(out, needs_quotes ? "\"" : "");
}

void csv_add_cell(Buffer *out, Span text) {
    const Span solid = span_trim(text);
    const bool looks_like_a_formula = solid.size > 1 && is_one_of(solid.data[0], "=+-@");
    add_cell(out, looks_like_a_formula ? "'" : "", text);
}

void csv_add_exact_cell(Buffer *out, Span text) {
    add_cell(out, "", text);
}
