#include "roster.h"

#include <stdlib.h>

#include "huger/base/memory.h"

Span roster_id(const Roster *roster, size_t index) {
    const Span cell = span_of(index > roster->heading && index != roster->points_row
                                  ? csv_cell(&roster->table.rows[index], roster->id_column)
                                  : "");
    size_t start = cell.size;
    while (start > 0 && is_digit(cell.data[start - 1])) {
        start--;
    }
    return span_after(cell, start);
}

const char *roster_name(const Roster *roster, size_t index) {
    const CsvRow *heading = &roster->table.rows[roster->heading];
    const bool is_blind = roster->id_column == 0 &&
                          (span_is(span_of(csv_cell(heading, 1)), "Status") || roster->grade_column <= 2);
    return csv_cell(&roster->table.rows[index], roster->id_column == 0 && !is_blind);
}

/* Moodle drops some signs from the names of files. */
static bool are_named_alike(Span a, Span b) {
    for (;; a = span_after(a, 1), b = span_after(b, 1)) {
        for (Span *name = &a; name != NULL; name = name == &a ? &b : NULL) {
            while (name->size > 0 && is_one_of(*name->data, "&<>\"`|':\\/_ ")) {
                *name = span_after(*name, 1);
            }
        }
        if (a.size == 0 || b.size == 0 || to_lower(*a.data) != to_lower(*b.data)) {
            return a.size == 0 && b.size == 0;
        }
    }
}

static bool read_canvas(Roster *roster, const char *title, Buffer *why) {
    const CsvTable *table = &roster->table;
    while (roster->heading < table->count &&
           (csv_column(&table->rows[roster->heading], "ID") == SIZE_MAX ||
            csv_column(&table->rows[roster->heading], "Section") == SIZE_MAX)) {
        roster->heading++;
    }
    if (roster->heading == table->count) {
        buffer_text(why, "it is no export of Canvas's gradebook, which has the columns ID and Section");
        return false;
    }
    const CsvRow *heading = &table->rows[roster->heading];
    roster->id_column = csv_column(heading, "ID");
    roster->last_own_column = csv_column(heading, "Section");
    size_t matches = 0;
    for (size_t i = roster->last_own_column + 1; i < heading->count; i++) {
        const Span rest = span_after(span_of(heading->cells[i]), strlen(title));
        if (span_starts(span_of(heading->cells[i]), title) &&
            (rest.size == 0 || (span_starts(rest, " (") && rest.size > 3 &&
                                span_is_digits((Span){rest.data + 2, rest.size - 3})))) {
            roster->grade_column = i;
            matches++;
        }
    }
    if (matches != 1) {
        buffer_printf(why, "it has %s column for '%s'; make the assignment's title the one that Canvas has",
                      matches == 0 ? "no" : "more than one", title);
        return false;
    }
    for (size_t i = roster->heading + 1; i < table->count && roster->points_row == SIZE_MAX; i++) {
        const char *points = csv_cell(&table->rows[i], roster->grade_column);
        if (*csv_cell(&table->rows[i], roster->id_column) == '\0' && csv_number(points, &roster->maximum)) {
            roster->points_row = i;
        }
    }
    if (roster->points_row == SIZE_MAX) {
        buffer_printf(why, "it has no row of Points Possible for '%s'", title);
    }
    return why->size == 0;
}

/* Maximum Grade is the same in every row, and Grade stands just before it. */
static bool is_maximum(Roster *roster, size_t column) {
    const CsvRow *first = &roster->table.rows[roster->heading + 1];
    bool fits = csv_number(csv_cell(first, column), &roster->maximum) && roster->maximum > 0;
    for (size_t i = roster->heading + 1; fits && i < roster->table.count; i++) {
        const CsvRow *row = &roster->table.rows[i];
        double number = 0;
        fits = roster_id(roster, i).size == 0 ||
               (csv_number(csv_cell(row, column), &number) && number == roster->maximum &&
                (*csv_cell(row, column - 1) == '\0' || csv_number(csv_cell(row, column - 1), &number)));
    }
    return fits;
}

static bool read_moodle(Roster *roster, Buffer *why) {
    enum { LEAST_COLUMNS = 4 };
    const CsvTable *table = &roster->table;
    while (roster->heading + 1 < table->count && (table->rows[roster->heading].count < LEAST_COLUMNS ||
                                                  roster_id(roster, roster->heading + 1).size == 0)) {
        roster->heading++;
    }
    const CsvRow *heading = roster->heading + 1 < table->count ? &table->rows[roster->heading] : NULL;
    const size_t named = heading != NULL ? csv_column(heading, "Maximum Grade") : SIZE_MAX;
    for (size_t column = heading != NULL ? heading->count : 0;
         column-- > 2 && roster->grade_column == SIZE_MAX;) {
        roster->grade_column =
            (named == SIZE_MAX || column == named) && is_maximum(roster, column) ? column - 1 : SIZE_MAX;
    }
    if (heading == NULL || roster->grade_column == SIZE_MAX) {
        buffer_text(why, "it is no grading worksheet of Moodle's with a Maximum Grade in points");
        return false;
    }
    roster->has_decimal_comma = strchr(csv_cell(heading + 1, roster->grade_column + 1), ',') != NULL;
    roster->comment_column = csv_column(heading, "Feedback comments");
    roster->last_own_column = heading->count - 1;
    return true;
}

/* NULL where no group has the name, or two have. */
static const StudentRow *group_named(const Record *record, const char *name) {
    const StudentRow *found = NULL;
    size_t count = 0;
    for (size_t i = 0; *name != '\0' && i < record->count; i++) {
        if (are_named_alike(span_of(record->rows[i].name), span_of(name))) {
            found = &record->rows[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* The Group column stands between Status and Grade, with at most a Marker after it. */
static void find_group_column(Roster *roster, const Record *record) {
    const size_t named = csv_column(&roster->table.rows[roster->heading], "Group");
    const bool is_english = csv_column(&roster->table.rows[roster->heading], "Identifier") != SIZE_MAX;
    roster->group_column = named;
    for (size_t column = MAX(roster->grade_column, 4) - 2; !is_english && column < roster->grade_column;
         column++) {
        for (size_t i = roster->heading + 1; i < roster->table.count && roster->group_column == SIZE_MAX;
             i++) {
            const char *cell = csv_cell(&roster->table.rows[i], column);
            roster->group_column = strcmp(cell, csv_cell(&roster->table.rows[i - 1], column)) != 0 &&
                                           group_named(record, cell) != NULL
                                       ? column
                                       : SIZE_MAX;
        }
    }
}

/* A Moodle group's number may be some participant's too, so there the name must agree. */
static const StudentRow *owner_of(const Roster *roster, const Record *record, size_t index) {
    const CsvRow *cells = &roster->table.rows[index];
    const Span id = roster_id(roster, index);
    if (id.size == 0 || roster->group_column != SIZE_MAX) {
        return id.size == 0 ? NULL : group_named(record, csv_cell(cells, roster->group_column));
    }
    const StudentRow *row = record_find(record, record->count, id);
    const bool agrees =
        row != NULL && !row->is_stray &&
        (record->site == SITE_CANVAS || are_named_alike(span_of(row->name), span_of(csv_cell(cells, 1))) ||
         are_named_alike(span_of(row->name), span_between(cells->cells[0], id.data)));
    return agrees ? row : NULL;
}

bool roster_parse(Span text, const Record *record, const char *title, Roster *roster, Buffer *why) {
    *roster = (Roster){csv_parse(text), 0, SIZE_MAX, 0, SIZE_MAX, SIZE_MAX, 0, SIZE_MAX, .maximum = 0};
    if (roster->table.unclosed_line > 0) {
        buffer_printf(why, "a quote on line %zu is never closed", roster->table.unclosed_line);
    } else if (record->site != SITE_CANVAS && record->site != SITE_MOODLE) {
        buffer_text(why, "only a download from Canvas or Moodle has ids that a roster can be matched by");
    } else if (record->site == SITE_CANVAS ? read_canvas(roster, title, why) : read_moodle(roster, why)) {
        if (record->site == SITE_MOODLE) {
            find_group_column(roster, record);
        }
        roster->owners = memory_zeroed(roster->table.count, sizeof(const StudentRow *));
        bool has_anyone = false;
        for (size_t i = 0; i < roster->table.count; i++) {
            has_anyone |= (roster->owners[i] = owner_of(roster, record, i)) != NULL;
        }
        buffer_text(why,
                    has_anyone ? "" : "it has nobody who handed in; export it from this assignment's course");
    }
    return why->size == 0;
}

void roster_free(Roster *roster) {
    csv_free(&roster->table);
    free(roster->owners);
}
