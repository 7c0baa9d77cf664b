/* What a job tells the instructor when it ends. */
#ifndef HUGER_COURSE_RESULTS_CLOSING_LINE_H
#define HUGER_COURSE_RESULTS_CLOSING_LINE_H

#include "class_view.h"

typedef struct {
    size_t downloaded; /* students */
    size_t replaced;   /* rows */
    size_t kept;
    size_t overruled;         /* of those replaced, by an earlier decision */
    const char *saved_grades; /* where a grades.csv that was not as we wrote it has gone, or NULL */
} Changes;

void write_closing_line(Buffer *out, const ClassView *class, const Changes *changes);

#endif
