/* All that a results folder remembers. Its other files are written from this. huger-grade(1) has the format.
 */
#ifndef HUGER_COURSE_RESULTS_RECORD_H
#define HUGER_COURSE_RESULTS_RECORD_H

#include "huger/config/settings.h"
#include "huger/course/marking/marking.h"

enum { RECORD_FORMAT = 3 };

/* What checking a student's upload gave. Its strings are empty where there is nothing to say. */
typedef struct {
    char *json;    /* as --one writes it; NULL until they are graded */
    char *message; /* on the first thing to fix */
    char *report;  /* as text */
    char *example; /* HTML that shows the first thing to fix */

    /* The rest repeats what the JSON says. */
    MarkStatus status;
    bool ok;
    double score;
    uint32_t tests_passed;
    char *mistake;
    char *doubt; /* why the check wants a person to look */
} CheckResult;

/* Which upload was checked, and which came before it. */
typedef struct {
    uint64_t hash;      /* 0 where an earlier release checked it */
    uint64_t order;     /* the highest of any so far */
    uint64_t *replaced; /* the hashes of the earlier ones */
    size_t replaced_count;
} UploadHistory;

/* What is remembered of a student's row in decisions.csv. It is zeroed while they have none. */
typedef struct {
    uint64_t hash;     /* of what the row said when it was last read */
    bool is_outdated;  /* it was made for an earlier upload */
    bool ended_a_hold; /* they were held when it was made */
} DecisionMemory;

/* One student. It owns its strings. */
typedef struct {
    char *id;
    char *name;
    char *page;        /* the name of their files, with no ending */
    char *return_name; /* of their entry in Canvas's zip of feedback; may be empty */
    bool late;
    bool is_stray; /* their id is not the course site's */
    CheckResult result;
    UploadHistory uploads;
    DecisionMemory decision;
} StudentRow;

/* An id in the one form that Unicode prefers, so that it is the same however a system saved its accents. */
typedef struct {
    char *id;
    size_t row;
} RowKey;

/* A zeroed one is empty. */
typedef struct {
    Site site;
    char *site_title;     /* Blackboard's, or NULL */
    Settings settings;    /* that every row was checked under */
    char *roster;         /* the text of the last that was given, or NULL */
    char *roster_title;   /* by which the assignment's column was found in it, or NULL */
    uint64_t grades_hash; /* of grades.csv as it was written */
    StudentRow *rows;     /* which keep their places as others are added */
    size_t count;
    RowKey *keys; /* sorted; they cover the rows that there were at the last record_index */
    size_t key_count;
} Record;

/* Takes over `json`, and fills in what repeats it. False where it is no result. The other strings are the
 * caller's to set. */
bool check_result_take_json(CheckResult *result, char *json);
void check_result_free(CheckResult *result);

/* Of the upload that was checked, counting from 1. */
static inline size_t row_upload_number(const StudentRow *row) {
    return row->uploads.replaced_count + 1;
}

/* Whether an upload with this order and hash came before the one that was checked. The site's numbers settle
 * that where they differ. Otherwise it did if the folder has had it, and has replaced it. */
bool upload_is_older(const UploadHistory *history, uint64_t order, uint64_t hash);

/* A name for a student's files, as a new string. */
char *page_name_for(const char *id);

/* Reads format 2 as well, which has no settings. False, adding why, where a line is damaged or the format is
 * a later one. */
bool record_parse(Span text, Record *record, Buffer *why);
void record_write(Buffer *out, const Record *record);

/* A zeroed row, which record_find knows after the next record_index. */
StudentRow *record_add(Record *record);
/* Returns a row whose id another has too, or NULL. */
const StudentRow *record_index(Record *record);
/* NULL for none. */
StudentRow *record_find(const Record *record, Span id);
void record_free(Record *record);

#endif
