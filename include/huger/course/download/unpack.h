/* One student's files. */
#ifndef HUGER_COURSE_DOWNLOAD_UNPACK_H
#define HUGER_COURSE_DOWNLOAD_UNPACK_H

#include "huger/course/download/download.h"

/* True for what an IDE or a build tool made, in an assignment that has a language. */
bool student_leaves_out(const Student *student, Span path);
/* Adds a file to the folder, within the limits. Past them, sets the refusal. */
void student_add_file(Student *student, Span path, Span bytes);
/* Opens the archives among a student's files, and lifts all out of a folder that is alone there. */
void student_unpack(Student *student);

#endif
