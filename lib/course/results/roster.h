/* A course site's own export: Canvas's gradebook, or Moodle's grading worksheet in any language. */
#ifndef HUGER_COURSE_RESULTS_ROSTER_H
#define HUGER_COURSE_RESULTS_ROSTER_H

#include "huger/base/csv.h"
#include "record.h"

/* A zeroed one is none. Its places are in the table, and SIZE_MAX where there is no such thing. */
typedef struct {
    CsvTable table;
    size_t heading;
    size_t points_row; /* Canvas's */
    size_t id_column;
    size_t grade_column;
    size_t comment_column;
    size_t last_own_column; /* those after it are other assignments' */
    size_t group_column;
    double maximum;
    bool has_decimal_comma;
    const StudentRow *
        *owners; /* for each row of the table; NULL for who handed in nothing, and for headings */
} Roster;

/* Finds each person's row in the record, which is sorted and must not move. False, adding why, where it is
 * not this assignment's. */
bool roster_parse(Span text, const Record *record, const char *title, Roster *roster, Buffer *why);
/* The number by which the site knows the person in this row of the table; empty for a heading. */
Span roster_id(const Roster *roster, size_t index);
/* Their name, or what stands for it. */
const char *roster_name(const Roster *roster, size_t index);
void roster_free(Roster *roster);

#endif
