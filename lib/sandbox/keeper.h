/* The process that stands between this one and a command, and sees that nothing of the command is left. */
#ifndef HUGER_SANDBOX_KEEPER_H
#define HUGER_SANDBOX_KEEPER_H

#include "command_line.h"

/* Runs `words` in `folder`, with `fds` as its first descriptors. Once the command ends, the keeper is sent
 * SIGTERM or the calling thread dies, it kills every descendant, and exits as a shell would report the
 * command. Returns as fork does in the parent. */
pid_t keeper_start(const Sandbox *sandbox, const char *folder, char *const *words,
                   const int fds[STARTED_FD + 1]);

#endif
