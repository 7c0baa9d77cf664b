/* What a job tells the instructor when it ends. */
#ifndef HUGER_COURSE_RESULTS_CLOSING_LINE_H
#define HUGER_COURSE_RESULTS_CLOSING_LINE_H

#include "class_view.h"
#include "student_names.h"

typedef enum {
    JOB_DECISIONS, /* nobody is graded */
    JOB_DOWNLOAD,
    JOB_ONE_UPLOAD,
    JOB_REGRADE
} JobKind;

/* What a job has done. */
typedef struct {
    JobKind kind;
    size_t added; /* these two count rows */
    size_t replaced;
    StudentNames older;     /* those whose upload in the download was passed over */
    const char *whose;      /* the name of the student whom --as gave an upload */
    char *changed_key;      /* that caused a regrade */
    double old_max_score;   /* before a regrade */
    const char *old_column; /* the earlier title under which upload.csv still has the scores, or NULL */
    char *saved_grades;     /* where a grades.csv that was not as we wrote it has gone, or NULL */
} Changes;

void write_closing_line(Buffer *out, const ClassView *class, const Changes *changes);

#endif
