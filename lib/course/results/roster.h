/* A course site's own export: Canvas's gradebook, or Moodle's grading worksheet in any language. */
#ifndef HUGER_COURSE_RESULTS_ROSTER_H
#define HUGER_COURSE_RESULTS_ROSTER_H

#include "huger/base/csv.h"
#include "record.h"

/* A zeroed one is none. Its lines and columns are places in the table, and SIZE_MAX where it has no such. */
typedef struct {
    CsvTable table;
    Site site;
    size_t heading;
    size_t points_line; /* Canvas's */
    size_t id_column;
    size_t grade_column;
    size_t comment_column;
    size_t last_own_column; /* those after it are other assignments' */
    size_t group_column;
    double maximum;
    bool has_decimal_comma;
    /* For each line of the table, the place of the record's row that has that person's work. It is SIZE_MAX
     * for a heading, and for someone who has no work there. */
    size_t *owners;
} Roster;

/* Finds the assignment's column by its title, and each person in the record. False, adding why, where the
 * roster is not this assignment's. The caller frees it in either case. */
bool roster_parse(Span text, const Record *record, const char *title, Roster *roster, Buffer *why);
/* The number by which the site knows the person on this line; empty for a heading. */
Span roster_id(const Roster *roster, size_t line);
/* Their name, or what stands for it, as a new string. */
char *roster_name(const Roster *roster, size_t line);
void roster_free(Roster *roster);

static inline bool roster_has_groups(const Roster *roster) {
    return roster->group_column != SIZE_MAX;
}

#endif
