/* All that a results folder remembers. Its other files are written from this. huger-grade(1) has the format.
 */
#ifndef HUGER_COURSE_RESULTS_RECORD_H
#define HUGER_COURSE_RESULTS_RECORD_H

#include "huger/course/marking/marking.h"
#include "huger/report/report.h"

/* One student. It owns its strings, which are empty where there is nothing to say, but for `result`. */
typedef struct {
    char *id;
    char *name;
    char *page; /* the name of their files, with no ending */
    char *return_name;
    char *message; /* on the first thing to fix */
    char *report;  /* as text */
    char *example; /* HTML that shows it */
    char *result;  /* JSON, as --one writes it; NULL until they are graded */
    bool is_stray; /* their id is not the course site's */

    /* From the result. */
    MarkStatus status;
    bool late;
    bool ok;
    double score;
    char *mistake;
    char *review;

    /* From decisions.csv. */
    bool is_decided;
    double decided_score;
    char *comment;
} StudentRow;

typedef struct {
    Site site;
    char *site_title;     /* Blackboard's */
    char *assignment;     /* all that scores depend on, as text; NULL in a folder that does not say */
    uint64_t grades_hash; /* of grades.csv as it was written */
    StudentRow *rows;
    size_t count;
} Record;

static inline double row_score(const StudentRow *row) {
    return row->is_decided ? row->decided_score : row->score;
}

static inline bool row_is_held(const StudentRow *row) {
    return !row->is_decided && *row->review != '\0';
}

/* True where it may be sent to the student and the gradebook. */
static inline bool row_has_grade(const StudentRow *row) {
    return row->is_decided || (row->status != STATUS_NOT_GRADED && !row_is_held(row));
}

static inline bool row_has_passed(const StudentRow *row, double max_score) {
    return row->is_decided ? row->decided_score >= max_score : row->ok;
}

static inline bool row_has_mistake(const StudentRow *row) {
    return !row->ok && row->status != STATUS_NOT_GRADED && *row->review == '\0';
}

/* A new string, which is empty where the JSON has no such text. */
char *json_text_at(Span json, const char *path);
double json_number_at(Span json, const char *path);

/* Replaces all but the decision by what a line of the record says. False where it has no id. */
bool row_take(StudentRow *row, Span line);
void row_write(Buffer *out, const StudentRow *row);

/* Leaves it sorted by id. False, adding why, where a line is damaged or the format is a later one. */
bool record_parse(Span text, Record *record, Buffer *why);
void record_write(Buffer *out, const Record *record);
StudentRow *record_add(Record *record);
void record_sort(Record *record);
/* Among the first `count` rows, which are sorted; NULL for none. */
StudentRow *record_find(const Record *record, size_t count, Span id);
void record_free(Record *record);

#endif
