/* Some students' names, for a message that must stay short however many there are. */
#ifndef HUGER_COURSE_RESULTS_STUDENT_NAMES_H
#define HUGER_COURSE_RESULTS_STUDENT_NAMES_H

#include "record.h"

/* A zeroed one is empty. */
typedef struct {
    Buffer text;
    size_t count;
} StudentNames;

void student_names_add(StudentNames *names, const StudentRow *row);
/* Adds "student1 (101), student2 (102) and 3 more". */
void student_names_write(Buffer *out, const StudentNames *names);
void student_names_free(StudentNames *names);

#endif
