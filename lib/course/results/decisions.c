#include "decisions.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/choice.h"
#include "huger/base/csv.h"
#include "huger/base/memory.h"

/* Where a row has each of its parts; SIZE_MAX for one that it lacks. */
typedef struct {
    size_t id;
    size_t score;
    size_t adjust;
    size_t comment;
    size_t upload;
    size_t count;
} DecisionColumns;

typedef struct {
    const Record *record;
    double max_score;
    char separator;
    Decision *decisions;
    Buffer *why;
} DecisionReading;

static bool is_heading(const CsvRow *row) {
    return csv_column(row, "id") != SIZE_MAX;
}

static DecisionColumns columns_of_heading(const CsvRow *row) {
    return (DecisionColumns){.id = csv_column(row, "id"),
                             .score = csv_column(row, "score"),
                             .adjust = MIN(csv_column(row, "adjust"), csv_column(row, "adjustment")),
                             .comment = MIN(csv_column(row, "comment"), csv_column(row, "comments")),
                             .upload = csv_column(row, "upload"),
                             .count = row->count};
}

/* A row with no score accepts the automatic one, so a column of scores that went unread would do harm. Other
 * columns, such as the students' names, may stand beside ours. */
static void check_heading(const CsvRow *row, DecisionColumns columns, Buffer *why) {
    static const char *const KNOWN[] = {"id",       "score",  "adjust",  "adjustment", "comment",
                                        "comments", "upload", "student", "name",       NULL};
    const bool has_numbers = columns.score != SIZE_MAX || columns.adjust != SIZE_MAX;
    for (size_t i = 0; i < row->count && why->size == 0; i++) {
        const Span word = span_of(row->cells[i]);
        const bool is_unknown = word.size > 0 && choice_find(word, KNOWN) < 0;
        const char *meant = choice_nearest(word, (const char *const[]){"score", "adjust", "comment", NULL});
        if (is_unknown && (!has_numbers || (meant != NULL && csv_column(row, meant) == SIZE_MAX))) {
            buffer_printf(why, "%zu: there is no column '%s'; the columns are id, score, adjust and comment",
                          row->line, row->cells[i]);
        }
    }
}

/* The cell without the apostrophe that keeps a spreadsheet from taking it for a formula. */
static const char *unguarded(const char *cell) {
    return cell[0] == '\'' && is_one_of(cell[1], "=+-@") ? cell + 1 : cell;
}

static bool parse_signed(const char *cell, double *number) {
    static const struct {
        const char *text;
        double factor;
    } SIGNS[] = {{"-", -1}, {"\u2212", -1}, {"\u2013", -1}, {"+", 1}, {"", 1}};
    const char *text = unguarded(cell);
    for (size_t i = 0; i < LENGTH_OF(SIGNS); i++) {
        if (span_starts(span_of(text), SIGNS[i].text) && csv_number(text + strlen(SIGNS[i].text), number)) {
            *number *= SIGNS[i].factor;
            return true;
        }
    }
    return false;
}

/* With no heading, `adjust` may be left out, as in 102,60,Nearly. */
static DecisionColumns columns_without_heading(const CsvRow *row) {
    const char *third = csv_cell(row, 2);
    double number = 0;
    if (*third == '\0' || parse_signed(third, &number)) {
        return (DecisionColumns){.score = 1, .adjust = 2, .comment = 3, .upload = SIZE_MAX, .count = 4};
    }
    return (DecisionColumns){.score = 1, .adjust = SIZE_MAX, .comment = 2, .upload = SIZE_MAX, .count = 3};
}

/* A comment that was typed without quotes may hold the separator. */
static char *comment_in(const CsvRow *row, DecisionColumns columns, char separator) {
    Buffer comment = {0};
    buffer_text(&comment, unguarded(csv_cell(row, columns.comment)));
    if (columns.comment == columns.count - 1) {
        for (size_t i = columns.count; i < row->count; i++) {
            buffer_printf(&comment, "%c %s", separator, row->cells[i]);
        }
    }
    return buffer_take(&comment);
}

/* 42,5 may be a number with a decimal comma. It is two cells for certain only where the row has as many cells
 * as the heading, and the second is in a column for numbers. */
static bool may_have_decimal_comma(const CsvRow *row, size_t column, DecisionColumns columns) {
    if (column == SIZE_MAX) {
        return false;
    }
    const Span whole = span_of(csv_cell(row, column));
    const bool is_whole_number = span_is_digits(whole) || span_is_digits(span_after(whole, 1));
    const size_t next = column + 1;
    const bool starts_a_comment = next == columns.comment || next == columns.count;
    const bool is_miscounted = next == columns.adjust && row->typed_count != columns.count;
    return is_whole_number && span_is_digits(span_of(csv_cell(row, next))) &&
           (starts_a_comment || is_miscounted);
}

static bool parse_numbers(const DecisionReading *reading, const CsvRow *row, DecisionColumns columns,
                          Decision *decision) {
    const char *score = csv_cell(row, columns.score);
    const char *adjust = csv_cell(row, columns.adjust);
    decision->has_score = *score != '\0';
    decision->has_adjust = *adjust != '\0';
    if (decision->has_score &&
        (!csv_number(score, &decision->score) || decision->score > reading->max_score)) {
        buffer_printf(
            reading->why,
            "%zu: the score '%s' must be a number from 0 to %.10g, which is the assignment file's full marks",
            row->line, score, reading->max_score);
        return false;
    }
    const bool is_adjust_fine =
        !decision->has_adjust ||
        (parse_signed(adjust, &decision->adjust) && MAX(decision->adjust, -decision->adjust) <= MAX_POINTS);
    if (!is_adjust_fine) {
        buffer_printf(reading->why,
                      "%zu: the adjustment '%s' is no number of points, such as -10; a comment goes in the "
                      "column for comments",
                      row->line, adjust);
        return false;
    }
    const size_t numbers[] = {columns.score, columns.adjust};
    for (size_t i = 0; i < LENGTH_OF(numbers); i++) {
        if (reading->separator == ',' && may_have_decimal_comma(row, numbers[i], columns)) {
            const char *whole = csv_cell(row, numbers[i]);
            const char *fraction = csv_cell(row, numbers[i] + 1);
            buffer_printf(reading->why,
                          "%zu: '%s,%s' may be one score or two cells; write %s.%s, or give each column its "
                          "cell and the comment some words",
                          row->line, whole, fraction, whole, fraction);
            return false;
        }
    }
    return true;
}

static bool give_one_score(const Decision *a, const Decision *b) {
    return a->has_score == b->has_score && a->score == b->score && a->adjust == b->adjust;
}

static const StudentRow *student_of(const Record *record, const CsvRow *row, DecisionColumns columns) {
    const char *id = csv_cell(row, columns.id);
    const StudentRow *student = record_find(record, span_of(id));
    if (student == NULL && *id == '\'') {
        return record_find(record, span_of(id + 1));
    }
    return student;
}

static void read_row(const DecisionReading *reading, const CsvRow *row, DecisionColumns columns) {
    const char *id = csv_cell(row, columns.id);
    const StudentRow *student = student_of(reading->record, row, columns);
    if (student == NULL) {
        buffer_printf(reading->why,
                      "%zu: no student has the id '%s'; grades.csv lists the ids of all who handed in work",
                      row->line, id);
        return;
    }
    Decision decision = {.is_given = true};
    if (!parse_numbers(reading, row, columns, &decision)) {
        return;
    }
    Decision *kept = &reading->decisions[student - reading->record->rows];
    if (kept->is_given && !give_one_score(kept, &decision)) {
        buffer_printf(
            reading->why,
            "%zu: an earlier line already decides on '%s'; put all that you decide on a student in one row",
            row->line, id);
        return;
    }
    decision.comment = comment_in(row, columns, reading->separator);
    span_to_number(span_of(csv_cell(row, columns.upload)), &decision.upload);
    decision_free(kept);
    *kept = decision;
}

bool decisions_parse(Span text, const Record *record, double max_score, Decision *decisions, Buffer *why) {
    CsvTable table = csv_parse(text);
    const DecisionReading reading = {record, max_score, table.separator, decisions, why};
    if (table.unclosed_line > 0) {
        buffer_printf(why, "%zu: a quote is never closed", table.unclosed_line);
    }
    bool has_heading = false;
    for (size_t i = 0; i < table.count; i++) {
        has_heading |= is_heading(&table.rows[i]);
    }
    const CsvRow *heading = NULL;
    for (size_t i = 0; i < table.count && why->size == 0; i++) {
        const CsvRow *row = &table.rows[i];
        if (is_heading(row)) {
            heading = row;
            check_heading(row, columns_of_heading(row), why);
            continue;
        }
        const DecisionColumns columns =
            heading != NULL ? columns_of_heading(heading) : columns_without_heading(row);
        const bool may_be_a_remark = (has_heading && heading == NULL) || *row->cells[0] == '#';
        if (!may_be_a_remark || student_of(record, row, columns) != NULL) {
            read_row(&reading, row, columns);
        }
    }
    csv_free(&table);
    return why->size == 0;
}

uint64_t decision_hash(const Decision *decision) {
    if (!decision->is_given) {
        return 0;
    }
    char *text = memory_printf("%d %.10g %d %.10g %" PRIu64 " %s", decision->has_score, decision->score,
                               decision->has_adjust, decision->adjust, decision->upload, decision->comment);
    const uint64_t hash = span_hash(0, span_of(text));
    free(text);
    return hash | 1;
}

void decision_free(Decision *decision) {
    free(decision->comment);
    *decision = (Decision){0};
}
