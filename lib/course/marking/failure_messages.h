/* What went wrong with a build or a program, in a student's words. */
#ifndef HUGER_COURSE_MARKING_FAILURE_MESSAGES_H
#define HUGER_COURSE_MARKING_FAILURE_MESSAGES_H

#include "huger/course/marking/marking.h"

/* False where it was stopped, or died of an exception. An exit code alone is no failure. */
bool program_ended_well(const Result *result);

/* Each sets the status, and fails the verdict, which is not yet graded. Where the machine is at fault, the
 * mark is given up instead. */
void failure_of_build(Mark *mark, const Result *result, const Command *command);
void failure_of_run(Mark *mark, const Result *result, const Command *command);
void mark_give_up(Mark *mark, const char *what, Span why);
void mark_give_up_for_files(Mark *mark, const char *why);
/* For a program that a driver calls. Where it has failed, says what was called, and whether that is missing.
 */
void failure_of_call(Mark *mark, const MarkingRules *rules, bool has_the_name);
/* For a program in which no place to start was found. Says so, unless it made moves all the same. */
void failure_of_missing_main(Mark *mark, const Language *language);

/* The lines around a tool's first error, or else its first ones, fit to print. A new string, or NULL. */
char *failure_quote(Span said);
/* A new string on a program that ended well but oddly, or NULL. */
char *failure_note(const Result *result);

#endif
