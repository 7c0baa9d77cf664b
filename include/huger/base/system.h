/* All that asks Linux for more than POSIX gives. Under -DHUGER_POSIX each call does what plain POSIX can. */
#ifndef HUGER_BASE_SYSTEM_H
#define HUGER_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <sys/uio.h>

/* That this process may run on; at least 1. */
size_t system_cores(void);
/* The share of a core, up to 1, that a process which wants one gets just now. */
double system_core_share(void);

/* A hint that a pipe will carry much. */
void system_widen_pipe(int fd);
/* Writes to a pipe by reference, so the bytes must never change. Returns 0 where it will not. */
size_t system_splice(int fd, const struct iovec *pieces, size_t count);
/* For an empty FIFO that does not block. False only where it is sure that no writer has it open. */
bool system_fifo_has_writer(int fd);
/* Both ends close on exec. */
bool system_pipe(int ends[2]);

/* Takes a number that no other process has taken this way, for as long as `fd`, which is /dev/null, is open.
 */
bool system_claim_number(int fd, uid_t number);
/* Waits until what was written to this file's file system is on its disk. */
bool system_sync(int fd);

/* The memory that a process's descendants have in use; 0 where the system does not say. It may count a shared
 * page several times, but only while the sum is within `enough`. */
uint64_t system_descendants_memory(pid_t process, uint64_t enough);
/* How many processes the system has killed for want of memory. */
uint64_t system_memory_kills(void);

/* The rest are for a child between fork and exec. */
void system_close_from(int first);
/* Descendants whose parents end become this process's children, where the system can do that. */
void system_adopt_orphans(void);
/* False where the system does not list them. */
bool system_kill_children(void);
/* Has this signal sent when the thread that forked ends. */
void system_follow_parent(int signal_number);
/* For the programs that follow, so that one which reads stray memory does the same every time. */
void system_fix_addresses(void);
/* Leaves every group, and can never gain rights again. */
bool system_become(uid_t user);

#endif
