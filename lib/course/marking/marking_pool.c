#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/pool.h"
#include "huger/base/system.h"
#include "huger/course/marking/marking_pool.h"

struct MarkingPool {
    Marker *each;
    size_t jobs;
    Toolchain toolchain;
    char *folder;
    pid_t cleaner;
    int lifeline; /* the cleaner acts once this closes */
    const MarkingRules *rules;
    bool (*take)(void *context, const Student *student, const Mark *mark);
    void *context;
    bool refused;
};

typedef struct {
    Student *student;
    Mark mark;
} MarkJob;

static const int STOPPERS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
/* Global because a signal handler sets it. */
static _Atomic int interrupted;

static void note_signal(int number) {
    interrupted = number;
}

MarkingPool *marking_pool_new(SandboxKind kind, size_t jobs, const char *const *hidden) {
    MarkingPool *markers = memory_zeroed(1, sizeof *markers);
    markers->jobs = jobs;
    markers->each = memory_zeroed(jobs, sizeof *markers->each);
    Sandbox sandbox = {kind, .toolchain = &markers->toolchain, .interrupted = &interrupted};
    for (size_t count = 0; *hidden != NULL && count + 1 < MAX_HIDDEN; hidden++) {
        sandbox.hidden[count] = realpath(*hidden, NULL);
        count += sandbox.hidden[count] != NULL;
    }
    for (size_t i = 0; i < jobs; i++) {
        /* Root would be above the limit on processes, and above the permissions of the system's files. */
        sandbox.user = geteuid() == 0 && kind != SANDBOX_NONE ? sandbox_claim_user() : 0;
        markers->each[i] = (Marker){sandbox, checker_new(), source_new((SourceHooks){0})};
    }
    for (size_t i = 0; i < LENGTH_OF(STOPPERS); i++) {
        struct sigaction before;
        if (sigaction(STOPPERS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(STOPPERS[i], &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART},
                      NULL);
        }
    }
    return markers;
}

static bool is_open_to_all(char *path) {
    struct stat status;
    bool open = stat(path, &status) == 0 && (status.st_mode & S_IXOTH) != 0;
    char *slash = strrchr(path, '/');
    if (open && slash != NULL && slash != path) {
        *slash = '\0';
        open = is_open_to_all(path);
        *slash = '/';
    }
    return open;
}

/* A program may still be writing there for a moment. */
static void start_cleaner(MarkingPool *markers) {
    enum { TRIES = 50, PAUSE_MS = 100 };
    int ends[2] = {-1, -1};
    markers->cleaner = system_pipe(ends) ? fork() : -1;
    if (markers->cleaner == 0) {
        setsid();
        dup2(ends[0], STDIN_FILENO);
        system_close_from(STDIN_FILENO + 1);
        for (char byte; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;) {
        }
        for (size_t i = 0; i < TRIES && access(markers->folder, F_OK) == 0; i++) {
            poll(NULL, 0, PAUSE_MS);
            folder_remove(markers->folder);
        }
        _exit(EXIT_SUCCESS);
    }
    close(ends[0]);
    markers->lifeline = ends[1];
}

static bool try_sandbox(MarkingPool *markers, Buffer *why) {
    Sandbox *last = &markers->each[markers->jobs - 1].sandbox;
    const bool works = sandbox_try(last, markers->folder, why);
    for (size_t i = 0; i < markers->jobs; i++) {
        markers->each[i].sandbox.root_builds_it = last->root_builds_it;
    }
    return works;
}

const Marker *marking_pool_first(const MarkingPool *markers) {
    return markers->each;
}

Toolchain *marking_pool_toolchain(MarkingPool *markers) {
    return &markers->toolchain;
}

const char *marking_pool_open(MarkingPool *markers, bool runs, Buffer *why) {
    const char *asked = getenv("TMPDIR");
    asked = asked != NULL && *asked != '\0' ? asked : "/tmp";
    char *parent = realpath(asked, NULL);
    /* The spare users must be able to reach their folders. */
    char *folder =
        parent == NULL
            ? NULL
            : memory_printf("%s/huger-XXXXXX",
                            markers->each->sandbox.user == 0 || is_open_to_all(parent) ? parent : "/tmp");
    markers->folder = folder != NULL ? mkdtemp(folder) : NULL;
    if (markers->folder == NULL ||
        chmod(folder, markers->each->sandbox.user == 0 ? S_IRWXU : S_IRWXU | S_IXGRP | S_IXOTH) != 0) {
        buffer_printf(why, "cannot make a scratch folder in %s (see TMPDIR): %s", asked, strerror(errno));
    } else {
        start_cleaner(markers);
    }
    free(parent);
    free(markers->folder == NULL ? folder : NULL);
    return why->size == 0 && (!runs || try_sandbox(markers, why)) ? markers->folder : NULL;
}

static void work(void *context, size_t index, void *item) {
    const MarkingPool *markers = context;
    MarkJob *job = item;
    if (!interrupted) {
        job->mark = mark_student(job->student, markers->rules, &markers->each[index]);
    }
}

static void finish(void *context, void *item) {
    MarkingPool *markers = context;
    MarkJob *job = item;
    markers->refused =
        markers->refused || interrupted || !markers->take(markers->context, job->student, &job->mark);
    mark_free(&job->mark);
    free(job);
}

bool marking_pool_mark(MarkingPool *markers, Download *download, const MarkingRules *rules,
                       bool (*take)(void *context, const Student *student, const Mark *mark), void *context) {
    markers->rules = rules;
    markers->take = take;
    markers->context = context;
    Pool *pool = pool_new(markers->jobs, (Tasks){markers, work, finish});
    for (size_t i = 0; i < download->count && !markers->refused; i++) {
        pool_add(pool, memory_copy(&(MarkJob){.student = &download->students[i]}, sizeof(MarkJob)), 0);
    }
    pool_free(pool);
    return !markers->refused;
}

int marking_pool_close(MarkingPool *markers) {
    if (markers->folder != NULL) {
        folder_remove(markers->folder);
    }
    if (markers->cleaner > 0) {
        close(markers->lifeline);
        waitpid(markers->cleaner, NULL, 0);
    }
    for (Marker *marker = markers->each; marker < markers->each + markers->jobs; marker++) {
        checker_free(marker->checker);
        source_free(marker->source);
    }
    for (const char *const *path = markers->each->sandbox.hidden; *path != NULL; path++) {
        free((char *)*path);
    }
    toolchain_free(&markers->toolchain);
    free(markers->each);
    free(markers->folder);
    free(markers);
    return interrupted;
}
