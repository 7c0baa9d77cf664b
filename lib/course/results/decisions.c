#include "decisions.h"

#include <stdlib.h>

#include "huger/base/csv.h"
#include "huger/base/memory.h"

typedef struct {
    size_t id;
    size_t score;
    size_t comment;
    size_t count;
} DecisionColumns;

static bool is_heading(const CsvRow *row) {
    return csv_column(row, "id") != SIZE_MAX && csv_column(row, "score") != SIZE_MAX;
}

/* A comment that was typed without quotes may hold the separator. */
static char *comment_in(const CsvRow *row, DecisionColumns columns, char separator) {
    Buffer comment = {0};
    buffer_text(&comment, csv_cell(row, columns.comment));
    for (size_t i = columns.count; columns.comment == columns.count - 1 && i < row->count; i++) {
        buffer_printf(&comment, "%c %s", separator, row->cells[i]);
    }
    return buffer_take(&comment);
}

static void decide(const CsvRow *cells, DecisionColumns columns, char separator, double max_score,
                   Record *record, Buffer *why) {
    const char *id = csv_cell(cells, columns.id);
    const char *text = csv_cell(cells, columns.score);
    const char *next = csv_cell(cells, columns.score + 1);
    StudentRow *row = record_find(record, record->count, span_of(id));
    row = row == NULL && *id == '\'' ? record_find(record, record->count, span_of(id + 1)) : row;
    double score = 0;
    if (row == NULL) {
        buffer_printf(why, "%zu: no student has the id '%s'; grades.csv lists the ids", cells->line, id);
    } else if (!csv_number(text, &score) || score > max_score) {
        buffer_printf(why, "%zu: the score '%s' is no number from 0 to %.10g", cells->line, text, max_score);
    } else if (separator == ',' && columns.score + 1 == MIN(columns.comment, columns.count) &&
               span_is_digits(span_of(text)) && span_is_digits(span_of(next))) {
        buffer_printf(why, "%zu: '%s,%s' may be one score, or a score and a comment; write %s.%s, or words",
                      cells->line, text, next, text, next);
    } else if (row->is_decided && row->decided_score != score) {
        buffer_printf(why, "%zu: an earlier line gives '%s' another score", cells->line, id);
    } else {
        free(row->comment);
        row->is_decided = true;
        row->decided_score = score;
        row->comment = comment_in(cells, columns, separator);
    }
}

bool decisions_parse(Span text, double max_score, Record *record, Buffer *why) {
    CsvTable table = csv_parse(text);
    DecisionColumns columns = {0, 1, 2, 3};
    bool has_heading = false;
    for (size_t i = 0; i < table.count; i++) {
        has_heading |= is_heading(&table.rows[i]);
    }
    if (table.unclosed_line > 0) {
        buffer_printf(why, "%zu: a quote is never closed", table.unclosed_line);
    }
    bool is_title = has_heading;
    for (const CsvRow *row = table.rows; table.count > 0 && row < table.rows + table.count && why->size == 0;
         row++) {
        if (is_heading(row)) {
            columns =
                (DecisionColumns){csv_column(row, "id"), csv_column(row, "score"),
                                  MIN(csv_column(row, "comment"), csv_column(row, "comments")), row->count};
            is_title = false;
        } else if (record_find(record, record->count, span_of(csv_cell(row, columns.id))) != NULL ||
                   (!is_title && *row->cells[0] != '#')) {
            decide(row, columns, table.separator, max_score, record, why);
        }
    }
    csv_free(&table);
    return why->size == 0;
}
