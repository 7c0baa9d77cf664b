/* Runs one shell command on a student's files, within limits. docs/grading.md says what each kind stops. */
#ifndef HUGER_COURSE_SANDBOX_H
#define HUGER_COURSE_SANDBOX_H

#include <signal.h>
#include <sys/types.h>

#include "huger/base/buffer.h"

typedef enum { SANDBOX_BWRAP, SANDBOX_USER, SANDBOX_NONE } SandboxKind;
/* In that order, then NULL. */
extern const char *const SANDBOX_NAMES[];

enum { MAX_PROCESSES = 64, MAX_FILE_SPACE = 256 << 20, CLOCK_FACTOR = 3, MAX_HIDDEN = 12 };

typedef struct {
    SandboxKind kind;
    uid_t user;                     /* that commands run as; 0 for the caller's own */
    const char *hidden[MAX_HIDDEN]; /* real paths, which may lie in the system's folders; ends in NULL */
    const _Atomic int *interrupted;
} Sandbox;

typedef struct {
    const char *folder; /* the only one that it may write in */
    const char *script;
    char *const *arguments; /* ends in NULL */
    const char *variable;   /* NAME=value, or NULL */
    Span input;
    uint32_t seconds;
    uint32_t memory_mb;
    size_t most_output;
} Command;

typedef enum {
    STOP_EXITED,
    STOP_SIGNALLED,
    STOP_CPU,
    STOP_CLOCK,
    STOP_OUTPUT,
    STOP_SPACE,
    STOP_NOT_RUN /* no fault of the command's */
} Stop;

typedef struct {
    Stop stop;
    int code;      /* the exit code or the signal */
    Buffer errors; /* the start of its standard error; the caller frees it */
} Result;

/* Adds what it prints to `output`. No process outlasts the call, unless there is no sandbox. */
Result sandbox_run(const Sandbox *sandbox, const Command *command, Buffer *output);
/* A user that owns nothing and that no other job has, for as long as this process lasts; 0 where none is
 * left. */
uid_t sandbox_claim_user(void);

#endif
