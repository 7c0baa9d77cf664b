/* Runs one shell command on a student's files, within limits. docs/grading.md says what each kind stops. */
#ifndef HUGER_SANDBOX_SANDBOX_H
#define HUGER_SANDBOX_SANDBOX_H

#include <signal.h>
#include <sys/types.h>

#include "huger/sandbox/toolchain.h"

typedef enum { SANDBOX_BWRAP, SANDBOX_USER, SANDBOX_NONE } SandboxKind;
/* In that order, then NULL. */
extern const char *const SANDBOX_NAMES[];

enum { MAX_PROCESSES = 64, MAX_FILE_SPACE = 256 << 20, CLOCK_FACTOR = 3, MAX_HIDDEN = 12 };

typedef struct {
    SandboxKind kind;
    uid_t user;                     /* that commands run as; 0 for the caller's own */
    bool root_builds_it;            /* root makes the namespaces, and becomes that user within them */
    const char *hidden[MAX_HIDDEN]; /* real paths, which may lie in the system's folders; ends in NULL */
    const Toolchain *toolchain;
    const _Atomic int *interrupted;
} Sandbox;

typedef struct {
    const char *folder; /* the only one that it may write in, but for a temporary one of its own */
    const char *script;
    char *const *arguments; /* ends in NULL */
    const char *main;       /* $MAIN, or NULL */
    uint32_t size;          /* $N, or 0 */
    uint32_t driver_case;   /* $CASE, or 0 */
    Span input;
    uint32_t seconds;
    uint32_t memory_mb;
    size_t most_output;
    bool unbuffered; /* slower, but all that it prints before it is killed is kept */
} Command;

typedef enum {
    STOP_EXITED,
    STOP_SIGNALLED,
    STOP_MEMORY,
    STOP_CPU,
    STOP_CLOCK,
    STOP_OUTPUT,
    STOP_SPACE,
    STOP_NOT_RUN /* the machine's fault; the errors say what it is, and what to do */
} Stop;

typedef struct {
    Stop stop;
    int code; /* the exit code or the signal */
    Buffer output;
    Buffer errors; /* the start and the end of its standard error */
} Result;

/* No process outlasts the call, nor this process if it is killed. */
Result sandbox_run(const Sandbox *sandbox, const Command *command);
void result_free(Result *result);

static inline bool result_is_success(const Result *result) {
    return result->stop == STOP_EXITED && result->code == 0;
}

/* A user that owns nothing and that no other job has, for as long as this process lasts; 0 where none is
 * left. */
uid_t sandbox_claim_user(void);
/* Finds a way to start the sandbox, in a new folder under `work`. Otherwise adds the cause and its cure. */
bool sandbox_try(Sandbox *sandbox, const char *work, Buffer *why);

#endif
