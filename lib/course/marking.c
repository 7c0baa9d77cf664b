#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/base/folders.h"
#include "huger/course/marking.h"
#include "failure_messages.h"

enum {
    BUILD_SECONDS = 60,
    BUILD_MEMORY_MB = 2048,
    LEAST_OUTPUT = 8 << 20,
    OUTPUT_PER_MOVE = 4096,
    MOST_OUTPUT = 1 << 30
};

const char *fate_name(Fate fate) {
    static const char *const NAMES[] = {"ran",   "no-source",       "compile-error", "timeout",
                                        "crash", "too-much-output", "not-graded"};
    return NAMES[fate];
}

typedef struct {
    Span patterns; /* a line each */
    char **paths;  /* ./NAME, in order; ends in NULL once it is whole */
    size_t count;
} Sources;

static bool note_source(void *context, const char *path, int parent, const char *name,
                        const struct stat *status) {
    (void)parent;
    Sources *sources = context;
    bool wanted = sources->patterns.size == 0;
    for (Span rest = sources->patterns; rest.size > 0 && !wanted;) {
        const Span line = span_cut(&rest, '\n');
        char *pattern = memory_printf("%.*s", (int)line.size, line.data);
        wanted = fnmatch(pattern, name, FNM_CASEFOLD) == 0 || fnmatch(pattern, path, FNM_CASEFOLD) == 0;
        free(pattern);
    }
    if (wanted && S_ISREG(status->st_mode)) {
        sources->paths = memory_grow(sources->paths, sources->count, sizeof *sources->paths);
        sources->paths[sources->count++] = memory_printf("./%s", path);
    }
    return true;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static Sources sources_in(const char *folder, const Assignment *assignment) {
    Sources sources = {span_of(assignment->values[ASSIGNED_SOURCES]), NULL, 0};
    folder_walk(folder, note_source, &sources);
    sources.paths = memory_grow(sources.paths, sources.count, sizeof *sources.paths);
    sources.paths[sources.count] = NULL;
    qsort(sources.paths, sources.count, sizeof *sources.paths, by_bytes);
    return sources;
}

static void sources_free(Sources *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        free(sources->paths[i]);
    }
    free(sources->paths);
}

/* One submission on its way. */
typedef struct {
    Student *student;
    const Syllabus *syllabus;
    const Sandbox *sandbox;
    Checker *checker;
    Source *source;
    Sources sources;
    Mark mark;
} Marking;

static void give_up(Marking *marking, const char *what, Span why) {
    char *shown = unicode_excerpt(span_trim(why), MAX_NAME_BYTES * (size_t)4);
    marking->mark.fate = STATUS_NOT_GRADED;
    verdict_give_up(&marking->mark.verdict, memory_printf("%s: %s", what, shown));
    free(shown);
}

static bool find_sources(Marking *marking) {
    Student *student = marking->student;
    const Assignment *assignment = marking->syllabus->assignment;
    student_unpack(student);
    marking->sources = sources_in(student->folder, assignment);
    if (student->is_unlucky) {
        give_up(marking, "the files could not be laid out", span_of(student->refusal));
    } else if (student->refusal != NULL || marking->sources.count == 0) {
        Buffer hint = {0};
        buffer_text(&hint, marking->sources.patterns.size > 0
                               ? "Hand in just the files that the assignment asks for:"
                               : "Hand in just the files that the assignment asks for.");
        for (Span rest = marking->sources.patterns; rest.size > 0;) {
            buffer_char(&hint, ' ');
            unicode_add_visible(&hint, span_cut(&rest, '\n'));
        }
        marking->mark.fate = STATUS_NO_SOURCE;
        verdict_fail_program(&marking->mark.verdict,
                             student->refusal != NULL
                                 ? memory_printf("the submission cannot be taken, as %s", student->refusal)
                                 : memory_printf("there is no source file"),
                             "no source", buffer_take(&hint));
    }
    return marking->mark.fate == STATUS_RAN;
}

static bool lay_out(Marking *marking) {
    const char *folder = marking->student->folder;
    const Provided *provided = marking->syllabus->provided;
    if (!provided_put(provided, folder) ||
        (marking->sandbox->user != 0 && !folder_give(folder, marking->sandbox->user))) {
        give_up(marking, "the files could not be laid out", span_of(strerror(errno)));
    } else if (provided->count > 0) {
        sources_free(&marking->sources);
        marking->sources = sources_in(folder, marking->syllabus->assignment);
    }
    return marking->mark.fate == STATUS_RAN;
}

static bool build(Marking *marking) {
    const Assignment *assignment = marking->syllabus->assignment;
    const Command command = {marking->student->folder,
                             assigned(assignment, ASSIGNED_BUILD),
                             marking->sources.paths,
                             NULL,
                             span_of(""),
                             MAX(assignment->seconds, BUILD_SECONDS),
                             MAX(assignment->memory_mb, BUILD_MEMORY_MB),
                             LEAST_OUTPUT};
    Buffer output = {0};
    Result result = command.script != NULL ? sandbox_run(marking->sandbox, &command, &output)
                                           : (Result){.stop = STOP_EXITED};
    if (failure_is_ours(&result)) {
        give_up(marking, "the build could not be run", buffer_span(&result.errors));
    } else if (result.stop != STOP_EXITED || result.code != 0) {
        buffer_add(&result.errors, buffer_span(&output));
        marking->mark.fate = failure_of_build(&marking->mark.verdict, &result, &command);
    }
    buffer_free(&result.errors);
    buffer_free(&output);
    return marking->mark.fate == STATUS_RAN;
}

/* Runs the program on some of the sizes, and keeps the worst result. */
static void run_on(Marking *marking, Command *command, const uint8_t *sizes, size_t count, Result *worst,
                   size_t *printed) {
    const ReplayOptions *replay = &marking->syllabus->check.replay;
    Buffer *output = &marking->mark.output;
    Buffer input = {0};
    uint64_t room = LEAST_OUTPUT;
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&input, "%u\n", sizes[i]);
        const uint64_t moves = solver_recursive_length(
            (Game){replay->read.puzzle, sizes[i], MIN_PEGS, allowance_barred(replay->allowance, MIN_PEGS)});
        room += OUTPUT_PER_MOVE * MIN(moves, MOST_OUTPUT);
    }
    char *variable = memory_printf("N=%u", *sizes);
    Command turn = *command;
    turn.input = buffer_span(&input);
    turn.variable = marking->syllabus->assignment->feeds_each ? variable : NULL;
    turn.most_output = (size_t)MIN(room, MOST_OUTPUT);
    const size_t before = output->size;
    Result result = sandbox_run(marking->sandbox, &turn, output);
    if (result.stop > worst->stop || (worst->stop == STOP_EXITED && worst->code == 0)) {
        buffer_free(&worst->errors);
        *worst = result;
        *printed = output->size - before;
        command->most_output = turn.most_output;
    } else {
        buffer_free(&result.errors);
    }
    free(variable);
    buffer_free(&input);
}

static void run_and_judge(Marking *marking) {
    const Assignment *assignment = marking->syllabus->assignment;
    const CheckOptions *check = &marking->syllabus->check;
    const size_t sizes = check->replay.size_count;
    const size_t turns = assignment->feeds_each ? sizes : 1;
    Mark *mark = &marking->mark;
    Command command = {marking->student->folder, assigned(assignment, ASSIGNED_RUN), marking->sources.paths,
                       .seconds = assignment->seconds, .memory_mb = assignment->memory_mb};
    Result worst = {.stop = STOP_EXITED};
    size_t printed = 0;
    Span *parts = memory_zeroed(turns, sizeof *parts);
    /* A crash may be one size's alone, but a program that hangs would keep the rest waiting. */
    for (size_t i = 0; i < turns && worst.stop <= STOP_SIGNALLED; i++) {
        const size_t before = mark->output.size;
        run_on(marking, &command, check->replay.sizes + i, sizes / turns, &worst, &printed);
        buffer_text(&mark->output, turns > 1 && mark->output.size > before &&
                                           mark->output.data[mark->output.size - 1] != '\n'
                                       ? "\n"
                                       : "");
        parts[i].size = mark->output.size - before;
    }
    for (size_t i = 0; i < turns; i++) {
        parts[i].data = i == 0 ? buffer_span(&mark->output).data : span_end(parts[i - 1]);
    }
    source_open_memory(marking->source, parts[0]);
    mark->verdict = turns > 1 ? checker_judge_parts(marking->checker, marking->source, parts, check)
                              : checker_judge(marking->checker, marking->source, check);
    mark->verdict.of_program = true;
    if (failure_is_ours(&worst)) {
        give_up(marking, "the program could not be run", buffer_span(&worst.errors));
    } else if (worst.stop != STOP_EXITED) {
        mark->fate = failure_of_run(&mark->verdict, &worst, &command, printed);
    } else if (worst.code != 0) {
        mark->verdict.note = failure_note(&worst);
    } else if (mark->output.size == 0 && worst.errors.size > 0) {
        mark->verdict.note = memory_printf(
            "the program wrote only to standard error, which is not graded; print to standard output");
    }
    buffer_free(&worst.errors);
    free(parts);
}

static void judge_files(Marking *marking) {
    Mark *mark = &marking->mark;
    for (size_t i = 0; i < marking->sources.count; i++) {
        char *path = memory_printf("%s/%s", marking->student->folder, marking->sources.paths[i]);
        file_read_small(path, MAX_SUBMISSION_BYTES, &mark->output);
        free(path);
    }
    source_open_memory(marking->source, buffer_span(&mark->output));
    mark->verdict = checker_judge(marking->checker, marking->source, &marking->syllabus->check);
}

Mark mark_student(Student *student, const Syllabus *syllabus, const Sandbox *sandbox, Checker *checker,
                  Source *source) {
    Marking marking = {student, syllabus, sandbox,
                       checker, source,   .mark.verdict.expected_runs = syllabus->check.replay.size_count};
    if (find_sources(&marking) && assigned(syllabus->assignment, ASSIGNED_RUN) == NULL) {
        judge_files(&marking);
    } else if (marking.mark.fate == STATUS_RAN && lay_out(&marking) && build(&marking)) {
        run_and_judge(&marking);
    }
    marking.mark.fate = marking.mark.verdict.unchecked != NULL ? STATUS_NOT_GRADED : marking.mark.fate;
    verdict_grade(&marking.mark.verdict, &syllabus->check.rubric);
    sources_free(&marking.sources);
    folder_remove(student->folder);
    return marking.mark;
}
