/* What went wrong with a build or a program, in a student's words. */
#ifndef HUGER_COURSE_FAILURE_MESSAGES_H
#define HUGER_COURSE_FAILURE_MESSAGES_H

#include "huger/course/marking.h"

/* Each fails the verdict, which is not yet graded, and returns the fate. */
Fate failure_of_build(Verdict *verdict, const Result *result, const Command *command);
/* `printed` is how many bytes it had. */
Fate failure_of_run(Verdict *verdict, const Result *result, const Command *command, size_t printed);
/* True where the sandbox, or a program that the assignment names, is missing. */
bool failure_is_ours(const Result *result);

/* A new string, on an exit code that is not 0. It ends in the last line of any error message. */
char *failure_note(const Result *result);

#endif
