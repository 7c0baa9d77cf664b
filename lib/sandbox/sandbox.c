#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command_line.h"
#include "huger/base/clock.h"
#include "huger/base/files.h"
#include "huger/base/system.h"
#include "huger/base/folders.h"
#include "huger/sandbox/sandbox.h"

/* systemd keeps these numbers for users that last no longer than a job. */
enum { FIRST_SPARE_USER = 61184, LAST_SPARE_USER = 65519 };
enum {
    TICK_MS = 50,
    LONGEST_TICK_MS = 250,
    MOST_STRETCH = 20,
    DYING_MS = 2000,
    KEPT_ERROR_BYTES = 16 * 1024,
    CHUNK_BYTES = 64 * 1024
};
enum { PIPE_OUTPUT, PIPE_ERRORS, PIPE_STARTED, PIPE_COUNT };

const char *const SANDBOX_NAMES[] = {"bwrap", "user", "none", NULL};

uid_t sandbox_claim_user(void) {
    const int fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    for (uid_t user = LAST_SPARE_USER; fd >= 0 && user >= FIRST_SPARE_USER; user--) {
        if (system_claim_number(fd, user)) {
            return user;
        }
    }
    return 0;
}

static bool is_held_by_user(const Sandbox *sandbox) {
    return sandbox->kind == SANDBOX_USER && sandbox->user != 0;
}

static void kill_user(uid_t user) {
    const pid_t killer = fork();
    if (killer == 0) {
        _exit(system_become(user) && kill(-1, SIGKILL) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    while (killer > 0 && waitpid(killer, NULL, 0) < 0 && errno == EINTR) {
    }
}

/* A container's first process may never reap orphans, which would then count against the next student.
 * Returns in a new child, and ends as that does. */
static void fork_under_reaper(uid_t user) {
    system_adopt_orphans();
    const pid_t command = fork();
    int code = EXIT_FAILURE;
    int status = 0;
    for (pid_t ended; command != 0 && (ended = wait(&status)) > 0;) {
        if (ended == command) {
            code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
            kill_user(user);
        }
    }
    if (command != 0) {
        _exit(code);
    }
}

/* Between fork and exec in a program with threads, so it allocates nothing. */
__attribute__((noreturn)) static void become_command(const Sandbox *sandbox, const Command *command,
                                                     char **words, const int fds[STARTED_FD + 1]) {
    char *environment[] = {"PATH=/usr/local/bin:/usr/bin:/bin", (char *)command->variable, NULL};
    int copies[STARTED_FD + 1];
    bool ready = setsid() >= 0 && chdir(command->folder) == 0;
    for (int fd = 0; fd <= STARTED_FD; fd++) {
        copies[fd] = fcntl(fds[fd], F_DUPFD, STARTED_FD + 1);
    }
    for (int fd = 0; fd <= STARTED_FD; fd++) {
        ready = ready && dup2(copies[fd], fd) == fd;
    }
    system_close_from(STARTED_FD + 1);
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (is_held_by_user(sandbox)) {
        fork_under_reaper(sandbox->user);
    }
    if (ready && (sandbox->user == 0 || system_become(sandbox->user))) {
        execve(words[0], words, environment);
    }
    _exit(EXIT_FAILURE);
}

/* A process can leave its group, but not its user, nor bubblewrap's namespace. Returns the child's status. */
static int kill_all(const Sandbox *sandbox, pid_t child) {
    int status = 0;
    for (pid_t ended = 0; ended == 0 || (ended < 0 && errno == EINTR);
         ended = waitpid(child, &status, is_held_by_user(sandbox) ? WNOHANG : 0)) {
        if (is_held_by_user(sandbox)) {
            kill_user(sandbox->user);
        } else {
            kill(-child, SIGKILL);
            kill(child, SIGKILL);
        }
    }
    return status;
}

typedef struct {
    struct pollfd pipes[PIPE_COUNT];
    Buffer *into[PIPE_COUNT];
    size_t room[PIPE_COUNT];
} Taps;

/* False once every pipe has closed. */
static bool drain(Taps *taps, int patience_ms) {
    bool open = false;
    poll(taps->pipes, PIPE_COUNT, patience_ms);
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        struct pollfd *pipe = &taps->pipes[i];
        const ssize_t size =
            pipe->revents != 0 ? read(pipe->fd, buffer_reserve(taps->into[i], CHUNK_BYTES), CHUNK_BYTES) : -1;
        const size_t kept = MIN((size_t)MAX(size, 0), taps->room[i]);
        taps->into[i]->size += kept;
        taps->room[i] -= kept;
        if (size == 0) {
            close(pipe->fd);
            pipe->fd = -1;
        }
        pipe->revents = 0;
        open |= pipe->fd >= 0;
    }
    return open;
}

/* The clock runs slower on a busy machine, by as much as a process there does. */
static Stop watch(const Sandbox *sandbox, const Command *command, pid_t child, Taps *taps) {
    double left_ms = 1000.0 * CLOCK_FACTOR * command->seconds;
    int64_t ticked = clock_ms();
    for (bool open = true;; open = drain(taps, open ? TICK_MS : 1)) {
        siginfo_t ended = {.si_pid = 0};
        const int64_t now = clock_ms();
        if (*sandbox->interrupted || taps->room[PIPE_OUTPUT] == 0) {
            return *sandbox->interrupted ? STOP_NOT_RUN : STOP_OUTPUT;
        }
        if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid != 0) {
            return STOP_EXITED;
        }
        if (now - ticked >= TICK_MS) {
            const double share = system_core_share();
            left_ms -= (double)MIN(now - ticked, LONGEST_TICK_MS) * MAX(share, 1.0 / MOST_STRETCH);
            ticked = now;
            if (left_ms <= 0 || !folder_fits(command->folder, MAX_FILE_SPACE)) {
                return left_ms <= 0 ? STOP_CLOCK : STOP_SPACE;
            }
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

static void supervise(const Sandbox *sandbox, const Command *command, pid_t child, Taps *taps,
                      Result *result) {
    result->stop = watch(sandbox, command, child, taps);
    const int status = kill_all(sandbox, child);
    for (const int64_t deadline = clock_ms() + DYING_MS; drain(taps, 1) && clock_ms() < deadline;) {
    }
    if (result->stop == STOP_EXITED) {
        read_status(status, result);
    }
    result->stop = taps->into[PIPE_STARTED]->size == 0 ? STOP_NOT_RUN
                   : taps->room[PIPE_OUTPUT] == 0      ? STOP_OUTPUT
                                                       : result->stop;
}

Result sandbox_run(const Sandbox *sandbox, const Command *command, Buffer *output) {
    Result result = {.stop = STOP_NOT_RUN};
    Buffer started = {0};
    Taps taps = {.into = {output, &result.errors, &started},
                 .room = {command->most_output, KEPT_ERROR_BYTES, 1}};
    int fds[STARTED_FD + 1] = {file_open_scratch()};
    bool ready = fds[0] >= 0 && file_write_all(fds[0], command->input) && lseek(fds[0], 0, SEEK_SET) == 0;
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        int ends[2] = {-1, -1};
        ready = ready && system_pipe(ends);
        taps.pipes[i] = (struct pollfd){ends[0], POLLIN, 0};
        fds[i + 1] = ends[1];
    }
    char **words = command_line_new(sandbox, command);
    const pid_t child = ready ? fork() : -1;
    if (child == 0) {
        become_command(sandbox, command, words, fds);
    }
    buffer_text(&result.errors, child < 0 ? strerror(errno) : "");
    for (size_t i = 0; i <= STARTED_FD; i++) {
        close(fds[i]);
    }
    if (child > 0) {
        supervise(sandbox, command, child, &taps, &result);
    }
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        close(taps.pipes[i].fd);
    }
    command_line_free(words);
    buffer_free(&started);
    return result;
}
