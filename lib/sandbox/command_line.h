/* The words that start a command in its sandbox. */
#ifndef HUGER_COURSE_COMMAND_LINE_H
#define HUGER_COURSE_COMMAND_LINE_H

#include "huger/sandbox/sandbox.h"

enum { STARTED_FD = 3 }; /* gets a byte once the sandbox stands */

/* Ends in NULL. */
char **command_line_new(const Sandbox *sandbox, const Command *command);
void command_line_free(char **words);

#endif
