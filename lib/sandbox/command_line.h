/* The words that start a command in its sandbox. */
#ifndef HUGER_SANDBOX_COMMAND_LINE_H
#define HUGER_SANDBOX_COMMAND_LINE_H

#include "huger/sandbox/sandbox.h"

enum { STARTED_FD = 3 }; /* gets a byte once the sandbox stands */

/* Ends in NULL. `temporary` is the folder that stands for /tmp. */
char **command_line_new(const Sandbox *sandbox, const Command *command, const char *temporary);
void command_line_free(char **words);

#endif
