/* The course's own unit tests. */
#ifndef HUGER_COURSE_MARKING_UNIT_TESTS_H
#define HUGER_COURSE_MARKING_UNIT_TESTS_H

#include "huger/course/marking/marking.h"

/* `command` gives the folder, the arguments and the limits. */
Result unit_tests_run(const UnitTests *tests, const Sandbox *sandbox, Command command);
/* Counts those that passed into a mark that is not yet graded. */
void unit_tests_count(const UnitTests *tests, const Result *result, Mark *mark);

#endif
