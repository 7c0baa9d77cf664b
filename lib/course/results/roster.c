#include "roster.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

static const char *cell_at(const Roster *roster, size_t line, size_t column) {
    return csv_cell(&roster->table.rows[line], column);
}

static size_t column_named(const Roster *roster, const char *heading) {
    return csv_column(&roster->table.rows[roster->heading], heading);
}

Span roster_id(const Roster *roster, size_t line) {
    if (line <= roster->heading || line == roster->points_line) {
        return span_of("");
    }
    /* Moodle has the local word for "Participant" before the number. */
    const Span cell = span_of(cell_at(roster, line, roster->id_column));
    size_t start = cell.size;
    while (start > 0 && is_digit(cell.data[start - 1])) {
        start--;
    }
    return span_after(cell, start);
}

char *roster_name(const Roster *roster, size_t line) {
    if (roster->site == SITE_MOODLE) {
        const bool is_blind = column_named(roster, "Status") == 1 || roster->grade_column <= 2;
        return memory_printf("%s", cell_at(roster, line, is_blind ? 0 : 1));
    }
    if (column_named(roster, "FirstName") == 1) {
        return memory_printf("%s, %s", cell_at(roster, line, 0), cell_at(roster, line, 1));
    }
    return memory_printf("%s", cell_at(roster, line, 0));
}

/* Canvas heads an assignment's column with its title, and then its number in brackets. */
static bool is_column_of(Span heading, const char *title) {
    if (!span_starts(heading, title)) {
        return false;
    }
    Span rest = span_after(heading, strlen(title));
    if (rest.size == 0) {
        return true;
    }
    const Span bracketed = span_cut(&rest, ')');
    return rest.size == 0 && span_starts(bracketed, " (") &&
           span_is_digits(span_after(bracketed, strlen(" (")));
}

static bool read_canvas(Roster *roster, const char *title, Buffer *why) {
    const CsvTable *table = &roster->table;
    while (roster->heading < table->count &&
           (column_named(roster, "ID") == SIZE_MAX || column_named(roster, "Section") == SIZE_MAX)) {
        roster->heading++;
    }
    if (roster->heading == table->count) {
        buffer_text(why, "it is no export of Canvas's gradebook, which has the columns ID and Section");
        return false;
    }
    roster->id_column = column_named(roster, "ID");
    roster->last_own_column = column_named(roster, "Section");

    size_t matches = 0;
    for (size_t column = roster->last_own_column + 1; column < table->rows[roster->heading].count; column++) {
        if (is_column_of(span_of(cell_at(roster, roster->heading, column)), title)) {
            roster->grade_column = column;
            matches++;
        }
    }
    if (matches != 1) {
        buffer_printf(
            why,
            "it has %s column for '%s' after Section; make the assignment's title the one that Canvas has",
            matches == 0 ? "no" : "more than one", title);
        return false;
    }
    for (size_t line = roster->heading + 1; line < table->count; line++) {
        const bool is_nobodys = *cell_at(roster, line, roster->id_column) == '\0';
        if (is_nobodys && csv_number(cell_at(roster, line, roster->grade_column), &roster->maximum)) {
            roster->points_line = line;
            return true;
        }
    }
    buffer_printf(why, "it has no row of Points Possible for '%s'", title);
    return false;
}

/* Maximum Grade is the same number on every line, and Grade stands just before it. */
static bool is_maximum_column(const Roster *roster, size_t column, double *maximum) {
    if (!csv_number(cell_at(roster, roster->heading + 1, column), maximum) || *maximum == 0) {
        return false;
    }
    for (size_t line = roster->heading + 1; line < roster->table.count; line++) {
        const char *grade = cell_at(roster, line, column - 1);
        double number = 0;
        const bool has_maximum = csv_number(cell_at(roster, line, column), &number) && number == *maximum;
        const bool has_grade = *grade == '\0' || csv_number(grade, &number);
        if (roster_id(roster, line).size > 0 && !(has_maximum && has_grade)) {
            return false;
        }
    }
    return true;
}

static bool find_moodle_grade_column(Roster *roster) {
    enum { FIRST_POSSIBLE = 2 };
    const size_t named = column_named(roster, "Maximum Grade");
    for (size_t column = roster->last_own_column; column >= FIRST_POSSIBLE; column--) {
        if ((named == SIZE_MAX || column == named) && is_maximum_column(roster, column, &roster->maximum)) {
            roster->grade_column = column - 1;
            roster->has_decimal_comma = strchr(cell_at(roster, roster->heading + 1, column), ',') != NULL;
            return true;
        }
    }
    return false;
}

static bool is_english(const Roster *roster) {
    return column_named(roster, "Identifier") != SIZE_MAX;
}

/* In any language the comments stand last. Without them the grade's date does, which is never empty. */
static size_t find_moodle_comment_column(const Roster *roster) {
    if (is_english(roster)) {
        return column_named(roster, "Feedback comments");
    }
    for (size_t line = roster->heading + 1; line < roster->table.count; line++) {
        if (roster_id(roster, line).size > 0 && *cell_at(roster, line, roster->last_own_column) == '\0') {
            return roster->last_own_column;
        }
    }
    return SIZE_MAX;
}

static bool read_moodle(Roster *roster, Buffer *why) {
    enum { LEAST_COLUMNS = 4 };
    const CsvTable *table = &roster->table;
    for (; roster->heading + 1 < table->count; roster->heading++) {
        const size_t columns = table->rows[roster->heading].count;
        if (columns >= LEAST_COLUMNS && roster_id(roster, roster->heading + 1).size > 0) {
            roster->last_own_column = columns - 1;
            break;
        }
    }
    if (roster->last_own_column == 0 || !find_moodle_grade_column(roster)) {
        buffer_text(why, "it is no grading worksheet of Moodle's with a Maximum Grade in points");
        return false;
    }
    roster->comment_column = find_moodle_comment_column(roster);
    return true;
}

/* A name as it is compared: in lower case, with its accents in one form, and as Moodle has it in the names of
 * files, where some signs are dropped and an underscore is a blank. It is a new string. */
static char *name_key(Span name) {
    char *composed = unicode_composed(name);
    Buffer key = {0};
    bool is_blank_due = false;
    for (const char *at = composed; *at != '\0'; at++) {
        if (is_one_of(*at, " _")) {
            is_blank_due = key.size > 0;
        } else if (!is_one_of(*at, "&<>\"`|':\\/")) {
            buffer_text(&key, is_blank_due ? " " : "");
            buffer_char(&key, to_lower(*at));
            is_blank_due = false;
        }
    }
    free(composed);
    return buffer_take(&key);
}

static bool are_named_alike(Span a, Span b) {
    char *x = name_key(a);
    char *y = name_key(b);
    const bool are_alike = strcmp(x, y) == 0;
    free(x);
    free(y);
    return are_alike;
}

/* The record's rows, sorted by the keys of their names. */
typedef struct {
    RowKey *keys;
    size_t count;
} GroupIndex;

static int by_key(const void *a, const void *b) {
    return strcmp(((const RowKey *)a)->id, ((const RowKey *)b)->id);
}

static GroupIndex index_groups(const Record *record) {
    const GroupIndex groups = {memory_zeroed(record->count + 1, sizeof(RowKey)), record->count};
    for (size_t row = 0; row < record->count; row++) {
        groups.keys[row] = (RowKey){name_key(span_of(record->rows[row].name)), row};
    }
    qsort(groups.keys, groups.count, sizeof(RowKey), by_key);
    return groups;
}

/* The place of its row. SIZE_MAX where no group has the name, or two have. */
static size_t group_named(const GroupIndex *groups, const char *name) {
    const RowKey wanted = {.id = name_key(span_of(name))};
    const RowKey *key = bsearch(&wanted, groups->keys, groups->count, sizeof wanted, by_key);
    free(wanted.id);
    if (key == NULL || *name == '\0') {
        return SIZE_MAX;
    }
    const bool has_twin = (key > groups->keys && by_key(key - 1, key) == 0) ||
                          (key + 1 < groups->keys + groups->count && by_key(key, key + 1) == 0);
    return has_twin ? SIZE_MAX : key->row;
}

/* The Group column stands after Status and before Grade, with at most a Marker between. */
static size_t find_group_column(const Roster *roster, const GroupIndex *groups) {
    enum { FIRST_POSSIBLE = 2 };
    if (is_english(roster)) {
        return column_named(roster, "Group");
    }
    const size_t first = MAX(roster->grade_column, FIRST_POSSIBLE + 2) - 2;
    for (size_t column = first; column < roster->grade_column; column++) {
        for (size_t line = roster->heading + 1; line < roster->table.count; line++) {
            if (group_named(groups, cell_at(roster, line, column)) != SIZE_MAX) {
                return column;
            }
        }
    }
    return SIZE_MAX;
}

/* A Moodle group's number may be some participant's too, so there the name must agree as well. Under blind
 * marking, the name is the word before the number. Someone whom --as added is named by their id. */
static bool is_same_person(const Roster *roster, size_t line, const StudentRow *row) {
    if (roster->site == SITE_CANVAS) {
        return !row->is_stray;
    }
    const Span name = span_of(row->name);
    const Span blind_name = span_between(cell_at(roster, line, 0), roster_id(roster, line).data);
    return !row->is_stray && (are_named_alike(name, span_of(cell_at(roster, line, 1))) ||
                              are_named_alike(name, blind_name) || strcmp(row->name, row->id) == 0);
}

static size_t owner_of(const Roster *roster, size_t line, const Record *record, const GroupIndex *groups) {
    const Span id = roster_id(roster, line);
    if (id.size == 0) {
        return SIZE_MAX;
    }
    if (roster_has_groups(roster)) {
        return group_named(groups, cell_at(roster, line, roster->group_column));
    }
    const StudentRow *row = record_find(record, id);
    return row != NULL && is_same_person(roster, line, row) ? (size_t)(row - record->rows) : SIZE_MAX;
}

static bool find_owners(Roster *roster, const Record *record, Buffer *why) {
    const GroupIndex groups = index_groups(record);
    if (roster->site == SITE_MOODLE) {
        roster->group_column = find_group_column(roster, &groups);
    }
    roster->owners = memory_zeroed(roster->table.count, sizeof *roster->owners);
    bool has_anyone = false;
    for (size_t line = 0; line < roster->table.count; line++) {
        roster->owners[line] = owner_of(roster, line, record, &groups);
        has_anyone |= roster->owners[line] != SIZE_MAX;
    }
    for (size_t i = 0; i < groups.count; i++) {
        free(groups.keys[i].id);
    }
    free(groups.keys);
    if (!has_anyone) {
        buffer_text(why, "it has nobody who handed in; export it from this assignment's course");
    }
    return has_anyone;
}

bool roster_parse(Span text, const Record *record, const char *title, Roster *roster, Buffer *why) {
    *roster = (Roster){.table = csv_parse(text),
                       .site = record->site,
                       .points_line = SIZE_MAX,
                       .grade_column = SIZE_MAX,
                       .comment_column = SIZE_MAX,
                       .group_column = SIZE_MAX};
    if (roster->table.unclosed_line > 0) {
        buffer_printf(why, "a quote on line %zu is never closed", roster->table.unclosed_line);
        return false;
    }
    if (!site_takes_uploads(record->site)) {
        buffer_text(why, "a roster works only with submissions that are named as Canvas or Moodle names "
                         "them, so leave out --roster");
        return false;
    }
    const bool is_read =
        record->site == SITE_CANVAS ? read_canvas(roster, title, why) : read_moodle(roster, why);
    return is_read && find_owners(roster, record, why);
}

void roster_free(Roster *roster) {
    csv_free(&roster->table);
    free(roster->owners);
    *roster = (Roster){0};
}
