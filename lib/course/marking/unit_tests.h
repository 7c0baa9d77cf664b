/* The course's own tests of a student's code. */
#ifndef HUGER_COURSE_MARKING_UNIT_TESTS_H
#define HUGER_COURSE_MARKING_UNIT_TESTS_H

#include "building.h"

/* Runs them in a folder of their own, where the student's `files` stand as the tests expect them. */
Result unit_tests_run(const Project *project, const FileSet *files);
/* Counts those that passed into the mark, which is not yet graded. */
void unit_tests_count(const UnitTests *tests, const Result *result, Mark *mark);

#endif
