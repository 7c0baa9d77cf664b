#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/memory.h"
#include "huger/base/pool.h"
#include "huger/base/folders.h"
#include "huger/course/marking_pool.h"

typedef struct {
    Sandbox sandbox;
    Checker *checker;
    Source *source;
} Bench;

struct MarkingPool {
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

MarkingPool *marking_pool_new(SandboxKind kind, size_t jobs, const char *const *hidden) {
    MarkingPool *markers = memory_zeroed(1, sizeof *markers);
    markers->jobs = jobs;
    markers->benches = memory_zeroed(jobs, sizeof *markers->benches);
    Sandbox sandbox = {kind, .interrupted = &interrupted};
    for (size_t count = 0; *hidden != NULL && count + 1 < MAX_HIDDEN; hidden++) {
        sandbox.hidden[count] = realpath(*hidden, NULL);
        count += sandbox.hidden[count] != NULL;
    }
    for (size_t i = 0; i < jobs; i++) {
        /* Root would be above the limit on processes, and above the permissions of the system's files. */
        sandbox.user = geteuid() == 0 && kind != SANDBOX_NONE ? sandbox_claim_user() : 0;
        markers->benches[i].sandbox = sandbox;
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

static bool try_sandbox(const MarkingPool *markers, Buffer *why) {
    const Sandbox *sandbox = &markers->benches[markers->jobs - 1].sandbox;
    const char *name = SANDBOX_NAMES[sandbox->kind];
    if (sandbox->user == 0 &&
        (sandbox->kind == SANDBOX_USER || (sandbox->kind == SANDBOX_BWRAP && geteuid() == 0))) {
        buffer_printf(why, "--sandbox %s cannot start: %s", name,
                      geteuid() == 0 ? "no spare user is left" : "only root can become another user");
        return false;
    }
    char *folder = memory_printf("%s/trial", markers->folder);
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

const char *marking_pool_open(MarkingPool *markers, bool runs, Buffer *why) {
    const char *asked = getenv("TMPDIR");
    asked = asked != NULL && *asked != '\0' ? asked : "/tmp";
    char *parent = realpath(asked, NULL);
    /* The spare users must be able to reach their folders. */
    char *folder =
        parent == NULL
            ? NULL
            : memory_printf("%s/huger-XXXXXX",
                            markers->benches->sandbox.user == 0 || is_open_to_all(parent) ? parent : "/tmp");
    markers->folder = folder != NULL ? mkdtemp(folder) : NULL;
    if (markers->folder == NULL ||
        chmod(folder, markers->benches->sandbox.user == 0 ? S_IRWXU : S_IRWXU | S_IXGRP | S_IXOTH) != 0) {
        buffer_printf(why, "cannot make a scratch folder in %s (see TMPDIR): %s", asked, strerror(errno));
    }
    free(parent);
    free(markers->folder == NULL ? folder : NULL);
    return why->size == 0 && (!runs || try_sandbox(markers, why)) ? markers->folder : NULL;
}

static void work(void *context, size_t index, void *item) {
    const MarkingPool *markers = context;
    Bench *bench = &markers->benches[index];
    MarkJob *job = item;
    if (bench->checker == NULL) {
        bench->checker = checker_new();
        bench->source = source_new((SourceHooks){0});
    }
    if (!interrupted) {
        job->mark =
            mark_student(job->student, markers->syllabus, &bench->sandbox, bench->checker, bench->source);
    }
}

static void finish(void *context, void *item) {
    MarkingPool *markers = context;
    MarkJob *job = item;
    markers->refused =
        markers->refused || interrupted || !markers->take(markers->context, job->student, &job->mark);
    verdict_free(&job->mark.verdict);
    buffer_free(&job->mark.output);
    free(job);
}

bool marking_pool_mark(MarkingPool *markers, Download *download, const Syllabus *syllabus,
                   bool (*take)(void *context, const Student *student, const Mark *mark), void *context) {
    markers->syllabus = syllabus;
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
    for (Bench *bench = markers->benches; bench < markers->benches + markers->jobs; bench++) {
        if (bench->checker != NULL) {
            checker_free(bench->checker);
            source_free(bench->source);
        }
    }
    for (const char *const *path = markers->benches->sandbox.hidden; *path != NULL; path++) {
        free((char *)*path);
    }
    free(markers->benches);
    free(markers->folder);
    free(markers);
    return interrupted;
}
