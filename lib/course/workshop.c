#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/memory.h"
#include "huger/base/pool.h"
#include "huger/course/folders.h"
#include "huger/course/workshop.h"

typedef struct {
    Sandbox sandbox;
    Checker *checker;
    Source *source;
} Bench;

struct Workshop {
    Bench *benches;
    size_t jobs;
    char *folder;
    const Syllabus *syllabus;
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

Workshop *workshop_new(SandboxKind kind, size_t jobs, const char *const *hidden) {
    Workshop *workshop = memory_zeroed(1, sizeof *workshop);
    workshop->jobs = jobs;
    workshop->benches = memory_zeroed(jobs, sizeof *workshop->benches);
    Sandbox sandbox = {kind, .interrupted = &interrupted};
    for (size_t count = 0; *hidden != NULL && count + 1 < MAX_HIDDEN; hidden++) {
        sandbox.hidden[count] = realpath(*hidden, NULL);
        count += sandbox.hidden[count] != NULL;
    }
    for (size_t i = 0; i < jobs; i++) {
        /* Root would be above the limit on processes, and above the permissions of the system's files. */
        sandbox.user = geteuid() == 0 && kind != SANDBOX_NONE ? sandbox_claim_user() : 0;
        workshop->benches[i].sandbox = sandbox;
    }
    for (size_t i = 0; i < LENGTH_OF(STOPPERS); i++) {
        struct sigaction before;
        if (sigaction(STOPPERS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(STOPPERS[i], &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART},
                      NULL);
        }
    }
    return workshop;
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

static bool try_sandbox(const Workshop *workshop, Buffer *why) {
    const Sandbox *sandbox = &workshop->benches[workshop->jobs - 1].sandbox;
    const char *name = SANDBOX_NAMES[sandbox->kind];
    if (sandbox->user == 0 &&
        (sandbox->kind == SANDBOX_USER || (sandbox->kind == SANDBOX_BWRAP && geteuid() == 0))) {
        buffer_printf(why, "--sandbox %s cannot start: %s", name,
                      geteuid() == 0 ? "no spare user is left" : "only root can become another user");
        return false;
    }
    char *folder = memory_printf("%s/trial", workshop->folder);
    Buffer output = {0};
    const bool made =
        mkdir(folder, S_IRWXU) == 0 && (sandbox->user == 0 || folder_give(folder, sandbox->user));
    Result result = sandbox_run(
        sandbox, &(Command){folder, "true", (char *[]){NULL}, NULL, span_of(""), 10, 512, 1}, &output);
    const bool works = made && result.stop == STOP_EXITED && result.code == 0;
    if (!works) {
        const Span errors = span_trim(buffer_span(&result.errors));
        buffer_printf(
            why, "--sandbox %s cannot start (%.*s)%s", name, (int)errors.size, errors.data,
            sandbox->kind == SANDBOX_BWRAP
                ? "; install bubblewrap or, in a container that forbids namespaces, use --sandbox user"
                : "");
    }
    buffer_free(&result.errors);
    buffer_free(&output);
    free(folder);
    return works;
}

const char *workshop_open(Workshop *workshop, bool runs, Buffer *why) {
    const char *asked = getenv("TMPDIR");
    asked = asked != NULL && *asked != '\0' ? asked : "/tmp";
    char *parent = realpath(asked, NULL);
    /* The spare users must be able to reach their folders. */
    char *folder =
        parent == NULL
            ? NULL
            : memory_printf("%s/huger-XXXXXX",
                            workshop->benches->sandbox.user == 0 || is_open_to_all(parent) ? parent : "/tmp");
    workshop->folder = folder != NULL ? mkdtemp(folder) : NULL;
    if (workshop->folder == NULL ||
        chmod(folder, workshop->benches->sandbox.user == 0 ? S_IRWXU : S_IRWXU | S_IXGRP | S_IXOTH) != 0) {
        buffer_printf(why, "cannot make a scratch folder in %s (see TMPDIR): %s", asked, strerror(errno));
    }
    free(parent);
    free(workshop->folder == NULL ? folder : NULL);
    return why->size == 0 && (!runs || try_sandbox(workshop, why)) ? workshop->folder : NULL;
}

static void work(void *context, size_t index, void *item) {
    const Workshop *workshop = context;
    Bench *bench = &workshop->benches[index];
    MarkJob *job = item;
    if (bench->checker == NULL) {
        bench->checker = checker_new();
        bench->source = source_new((SourceHooks){0});
    }
    if (!interrupted) {
        job->mark =
            mark_student(job->student, workshop->syllabus, &bench->sandbox, bench->checker, bench->source);
    }
}

static void finish(void *context, void *item) {
    Workshop *workshop = context;
    MarkJob *job = item;
    workshop->refused =
        workshop->refused || interrupted || !workshop->take(workshop->context, job->student, &job->mark);
    verdict_free(&job->mark.verdict);
    buffer_free(&job->mark.output);
    free(job);
}

bool workshop_mark(Workshop *workshop, Download *download, const Syllabus *syllabus,
                   bool (*take)(void *context, const Student *student, const Mark *mark), void *context) {
    workshop->syllabus = syllabus;
    workshop->take = take;
    workshop->context = context;
    Pool *pool = pool_new(workshop->jobs, (Tasks){workshop, work, finish});
    for (size_t i = 0; i < download->count && !workshop->refused; i++) {
        pool_add(pool, memory_copy(&(MarkJob){.student = &download->students[i]}, sizeof(MarkJob)), 0);
    }
    pool_free(pool);
    return !workshop->refused;
}

int workshop_close(Workshop *workshop) {
    if (workshop->folder != NULL) {
        folder_remove(workshop->folder);
    }
    for (Bench *bench = workshop->benches; bench < workshop->benches + workshop->jobs; bench++) {
        if (bench->checker != NULL) {
            checker_free(bench->checker);
            source_free(bench->source);
        }
    }
    for (const char *const *path = workshop->benches->sandbox.hidden; *path != NULL; path++) {
        free((char *)*path);
    }
    free(workshop->benches);
    free(workshop->folder);
    free(workshop);
    return interrupted;
}
