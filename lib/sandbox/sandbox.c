#include "huger/sandbox/sandbox.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "huger/base/clock.h"
#include "huger/base/expression.h"
#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/system.h"
#include "keeper.h"

enum {
    TICK_MS = 25,
    LONGEST_TICK_MS = 250,
    MOST_STRETCH = 20,
    DYING_MS = 2000,
    CHUNK_BYTES = 64 * 1024,
    ERROR_START_BYTES = 1 << 20,
    LEAST_FREE_BYTES = 256 * 1024,
    CANNOT_EXECUTE = 126,
    NOT_FOUND = 127
};
enum { PIPE_OUTPUT, PIPE_ERRORS, PIPE_STARTED, PIPE_COUNT };

const char *const SANDBOX_NAMES[] = {"bwrap", "user", "none", NULL};

/* A command on its way. */
typedef struct {
    const Sandbox *sandbox;
    const Command *command;
    char *temporary;
    pid_t keeper;
    struct pollfd pipes[PIPE_COUNT];
    Buffer started;
    Result result;
} Underway;

/* A compiler's first error is at the start, and an exception at the end. */
static void drop_middle(Buffer *errors) {
    if (errors->size > ERROR_START_BYTES + 2 * CHUNK_BYTES) {
        memmove(errors->data + ERROR_START_BYTES, errors->data + errors->size - CHUNK_BYTES, CHUNK_BYTES);
        errors->size = ERROR_START_BYTES + CHUNK_BYTES;
    }
}

/* False once every pipe has closed. */
static bool drain(Underway *execution, int patience_ms) {
    Result *result = &execution->result;
    Buffer *const into[PIPE_COUNT] = {&result->output, &result->errors, &execution->started};
    bool open = false;
    poll(execution->pipes, PIPE_COUNT, patience_ms);
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        struct pollfd *pipe = &execution->pipes[i];
        const ssize_t size =
            pipe->revents != 0 ? read(pipe->fd, buffer_reserve(into[i], CHUNK_BYTES), CHUNK_BYTES) : -1;
        into[i]->size += (size_t)MAX(size, 0);
        if (size == 0) {
            close(pipe->fd);
            pipe->fd = -1;
        }
        pipe->revents = 0;
        open |= pipe->fd >= 0;
    }
    result->output.size = MIN(result->output.size, execution->command->most_output);
    drop_middle(&result->errors);
    return open;
}

/* The clock runs slower on a busy machine, by as much as a process there does. */
static Stop watch(Underway *execution) {
    const Command *command = execution->command;
    const uint64_t most_memory = (uint64_t)command->memory_mb << 20;
    double left_ms = 1000.0 * CLOCK_FACTOR * command->seconds;
    int64_t ticked = clock_ms();
    for (bool open = true;; open = drain(execution, open ? TICK_MS : 1)) {
        siginfo_t ended = {.si_pid = 0};
        const int64_t now = clock_ms();
        if (*execution->sandbox->interrupted || execution->result.output.size == command->most_output) {
            return *execution->sandbox->interrupted ? STOP_NOT_RUN : STOP_OUTPUT;
        }
        if (waitid(P_PID, (id_t)execution->keeper, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
            ended.si_pid != 0) {
            return STOP_EXITED;
        }
        if (now - ticked < TICK_MS) {
            continue;
        }
        const double share = system_core_share();
        left_ms -= (double)MIN(now - ticked, LONGEST_TICK_MS) * MAX(share, 1.0 / MOST_STRETCH);
        ticked = now;
        if (left_ms <= 0 || system_descendants_memory(execution->keeper, most_memory) > most_memory) {
            return left_ms <= 0 ? STOP_CLOCK : STOP_MEMORY;
        }
        if (execution->started.size > 0 && (!folder_fits(command->folder, MAX_FILE_SPACE) ||
                                            !folder_fits(execution->temporary, MAX_FILE_SPACE))) {
            return STOP_SPACE;
        }
    }
}

/* A shell and bubblewrap both report a signal as 128 more than its number. */
static void read_status(int status, Result *result) {
    static const int FATAL[] = {SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE, SIGKILL,
                                SIGSEGV, SIGTERM, SIGXCPU, SIGXFSZ, SIGSYS};
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    for (size_t i = 0; i < LENGTH_OF(FATAL); i++) {
        number = WIFEXITED(status) && WEXITSTATUS(status) == 128 + FATAL[i] ? FATAL[i] : number;
    }
    result->code = number != 0 ? number : WEXITSTATUS(status);
    result->stop = number == 0         ? STOP_EXITED
                   : number == SIGXCPU ? STOP_CPU
                   : number == SIGXFSZ ? STOP_SPACE
                                       : STOP_SIGNALLED;
}

static void supervise(Underway *execution) {
    Result *result = &execution->result;
    result->stop = watch(execution);
    kill(execution->keeper, SIGTERM);
    int status = 0;
    struct rusage used = {0};
    while (wait4(execution->keeper, &status, 0, &used) < 0 && errno == EINTR) {
    }
    for (const int64_t deadline = clock_ms() + DYING_MS; drain(execution, 1) && clock_ms() < deadline;) {
    }
    if (result->stop == STOP_EXITED) {
        read_status(status, result);
    }
    /* For a peak between two ticks. A child's figure starts at its parent's. */
    struct rusage own = {0};
    getrusage(RUSAGE_SELF, &own);
    const bool peaked = used.ru_maxrss - own.ru_maxrss > (long)execution->command->memory_mb << 10;
    result->stop = execution->started.size == 0                             ? STOP_NOT_RUN
                   : result->output.size == execution->command->most_output ? STOP_OUTPUT
                   : peaked && result->stop < STOP_MEMORY                   ? STOP_MEMORY
                                                                            : result->stop;
}

static bool start(Underway *execution) {
    const Command *command = execution->command;
    const uid_t user = execution->sandbox->user;
    int fds[STARTED_FD + 1] = {file_open_scratch()};
    bool ready = fds[0] >= 0 && file_write_all(fds[0], command->input) && lseek(fds[0], 0, SEEK_SET) == 0 &&
                 mkdir(execution->temporary, S_IRWXU) == 0 &&
                 (user == 0 || folder_give(execution->temporary, user, user));
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        int ends[2] = {-1, -1};
        ready = ready && system_pipe(ends);
        execution->pipes[i] = (struct pollfd){ends[0], POLLIN, 0};
        fds[i + 1] = ends[1];
    }
    /* So that another user can open /dev/stdin and /dev/stdout. */
    for (size_t i = 0; ready && i < STARTED_FD; i++) {
        fchmod(fds[i], i == STDIN_FILENO ? 0444 : 0666);
    }
    if (ready) {
        char **words = command_line_new(execution->sandbox, command, execution->temporary);
        execution->keeper = keeper_start(execution->sandbox, command->folder, words, fds);
        command_line_free(words);
    }
    buffer_text(&execution->result.errors, execution->keeper <= 0 ? strerror(errno) : "");
    for (size_t i = 0; i <= STARTED_FD; i++) {
        close(fds[i]);
    }
    return execution->keeper > 0;
}

/* Java greets every setting in its environment. */
static void drop_java_greetings(Buffer *errors) {
    Buffer kept = {0};
    for (Span rest = buffer_span(errors); rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        if (!span_starts(line, "Picked up JAVA_TOOL_OPTIONS")) {
            buffer_add(&kept, line);
            buffer_char(&kept, '\n');
        }
    }
    buffer_free(errors);
    *errors = kept;
}

static bool is_full(const char *folder) {
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 && ((disk.f_files > 0 && disk.f_favail == 0) ||
                                           (uint64_t)disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES);
}

/* A command may send its errors to either stream. */
static bool has_said(const Result *result, const char *expression, FoundLine *found) {
    Span errors = buffer_span(&result->errors);
    Span end =
        span_after(buffer_span(&result->output), result->output.size - MIN(result->output.size, CHUNK_BYTES));
    return expression_next(expression, &errors, found) || expression_next(expression, &end, found);
}

/* Where a command failed for the machine's want of something, says what that is and what to do. */
static void excuse(Result *result, const char *folder, uint64_t kills_before) {
    FoundLine found;
    Buffer why = {0};
    if (is_full(folder) || has_said(result, "No space left on device|Disk quota exceeded", &found)) {
        buffer_text(&why,
                    "there is no space left on the disk; free some, or set TMPDIR to a folder with room");
    } else if (result->stop == STOP_EXITED && (result->code == NOT_FOUND || result->code == CANNOT_EXECUTE) &&
               has_said(result, "^(/bin/)?sh: .*(not found|Permission denied)$", &found)) {
        buffer_add(&why, found.line);
        buffer_text(&why, result->code == NOT_FOUND ? "; install it, or mend the assignment's command"
                                                    : "; set TMPDIR to a folder where programs may run");
    } else if (result->stop <= STOP_SIGNALLED && system_memory_kills() != kills_before) {
        buffer_text(&why, "the machine ran out of memory; use fewer --jobs, or a lower memory_mb");
    } else {
        return;
    }
    buffer_free(&result->errors);
    result->errors = why;
    result->stop = STOP_NOT_RUN;
}

Result sandbox_run(const Sandbox *sandbox, const Command *command) {
    Underway execution = {sandbox, command, memory_printf("%s.tmp", command->folder),
                          .result.stop = STOP_NOT_RUN};
    Result *result = &execution.result;
    const uint64_t kills = system_memory_kills();
    if (start(&execution)) {
        supervise(&execution);
    }
    drop_java_greetings(&result->errors);
    if (!result_is_success(result) && result->stop != STOP_SPACE &&
        (execution.keeper <= 0 || execution.started.size > 0)) {
        excuse(result, command->folder, kills);
    }
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        close(execution.pipes[i].fd);
    }
    folder_remove(execution.temporary);
    free(execution.temporary);
    buffer_free(&execution.started);
    return *result;
}

void result_free(Result *result) {
    buffer_free(&result->output);
    buffer_free(&result->errors);
}
