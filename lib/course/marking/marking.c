#include "huger/course/marking/marking.h"

#include <errno.h>
#include <stdlib.h>

#include "failure_messages.h"
#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/recoding.h"
#include "huger/course/download/unpack.h"
#include "huger/sandbox/sources.h"
#include "running.h"
#include "unit_tests.h"

enum { MOST_ENTRIES_TRIED = 4 };

const char *const STATUS_NAMES[] = {"ran",   "no-source",       "compile-error", "timeout",
                                    "crash", "too-much-output", "not-graded",    NULL};

/* One submission on its way. */
typedef struct {
    Student *student;
    const MarkingRules *rules;
    const Marker *marker;
    const char *patterns;
    Sources sources;
} Marking;

static Mark blank_mark(const Marking *marking) {
    return (Mark){STATUS_RAN, .verdict.expected_runs = marking->rules->check.replay.size_count};
}

static void refuse(const Marking *marking, Mark *mark) {
    const char *refusal =
        marking->student->refusal != NULL ? marking->student->refusal : marking->student->damage;
    Buffer hint = {0};
    buffer_printf(&hint, "Hand in just the files that the assignment asks for%c",
                  *marking->patterns != '\0' ? ':' : '.');
    for (Span rest = span_of(marking->patterns); rest.size > 0;) {
        buffer_char(&hint, ' ');
        unicode_add_visible(&hint, span_cut(&rest, '\n'));
    }
    mark->status = STATUS_NO_SOURCE;
    verdict_fail_program(&mark->verdict,
                         refusal != NULL ? memory_printf("the submission cannot be taken, as %s", refusal)
                                         : memory_printf("there is no source file"),
                         "no source", buffer_take(&hint));
}

/* Sets errno. */
static bool add_provided(Marking *marking) {
    const char *folder = marking->student->folder;
    const FileSet *provided = marking->rules->provided;
    if (provided->count > 0) {
        Buffer paths = {0};
        for (size_t i = 0; i < provided->count; i++) {
            buffer_printf(&paths, "%s\n", provided->files[i].path);
        }
        const bool written = file_set_put(provided, folder, S_IRWXU);
        const int error = errno;
        sources_free(&marking->sources);
        marking->sources = sources_find(folder, marking->patterns, marking->rules->assignment->language,
                                        buffer_span(&paths));
        buffer_free(&paths);
        errno = error;
        if (!written) {
            return false;
        }
    }
    return marking->marker->sandbox.user == 0 ||
           folder_give(folder, marking->marker->sandbox.user, marking->marker->sandbox.user);
}

static Command build_command(const Marking *marking, char *const *arguments) {
    const Assignment *assignment = marking->rules->assignment;
    return (Command){marking->student->folder,
                     assigned_or_usual(assignment, ASSIGNED_BUILD),
                     arguments,
                     .input = span_of(""),
                     MAX(assignment->seconds, BUILD_SECONDS),
                     MAX(assignment->memory_mb, BUILD_MEMORY_MB),
                     LEAST_OUTPUT};
}

/* Returns the files that were built, or NULL with the errors of the first try. */
static char **build(const Marking *marking, const SourceFile *entry, Mark *mark) {
    size_t last_count = 0;
    for (BuildChoice choice = BUILD_ALL; choice < BUILD_CHOICE_COUNT && mark->status != STATUS_NOT_GRADED;
         choice++) {
        size_t count = 0;
        char **paths = sources_list(&marking->sources, entry, choice, &count);
        const Command command = build_command(marking, paths);
        const bool is_new = count != last_count;
        Result result = command.script != NULL && is_new ? sandbox_run(&marking->marker->sandbox, &command)
                                                         : (Result){.stop = STOP_EXITED};
        const bool built = is_new && result_is_success(&result);
        if (built) {
            mark_free(mark);
        } else if (choice == BUILD_ALL || result.stop == STOP_NOT_RUN) {
            failure_of_build(mark, &result, &command);
        }
        result_free(&result);
        if (built) {
            return paths;
        }
        free(paths);
        last_count = count;
    }
    return NULL;
}

static Mark mark_entry(const Marking *marking, SourceFile *entry, const Result *tested) {
    const Assignment *assignment = marking->rules->assignment;
    Mark mark = blank_mark(marking);
    char **paths = build(marking, entry, &mark);
    if (paths != NULL) {
        const Command command = {marking->student->folder,
                                 assigned_or_usual(assignment, ASSIGNED_RUN),
                                 paths,
                                 entry->outline.main.size > 0 ? buffer_string(&entry->outline.main) : NULL,
                                 .seconds = assignment->seconds,
                                 .memory_mb = assignment->memory_mb};
        mark = run_and_judge(&command, marking->rules, marking->marker);
    }
    if (assignment->tests.count > 0 && mark.status != STATUS_NOT_GRADED) {
        unit_tests_count(&assignment->tests, tested, &mark);
    }
    verdict_grade(&mark.verdict, &marking->rules->check.rubric);
    free(paths);
    return mark;
}

/* The choice of the entry point may be ours to blame, where another file solves what the chosen one does not.
 */
static void try_other_starts(const Marking *marking, const Result *tested, Mark *mark) {
    const Sources *sources = &marking->sources;
    size_t tried = 0;
    bool is_provided = false;
    for (size_t i = 0; i < sources->count; i++) {
        is_provided |= sources->files[i].is_entry && sources->files[i].is_provided;
    }
    for (SourceFile *file = sources->files;
         file < sources->files + sources->count && !is_provided && mark->verdict.hold == NULL; file++) {
        if (!file->is_entry && !file->is_provided && file->outline.starts && tried++ < MOST_ENTRIES_TRIED) {
            Mark other = mark_entry(marking, file, tested);
            if (other.verdict.progress == 1 && other.verdict.score > mark->verdict.score) {
                char *name = unicode_excerpt(span_of(file->path + strlen("./")), SIZE_MAX);
                verdict_hold(&mark->verdict,
                             memory_printf("%s was not taken for the entry point, but would get %.10g", name,
                                           other.verdict.score),
                             "several entry points");
                free(name);
            }
            mark_free(&other);
        }
    }
}

/* Of several entry points, only the lowest score is certain. */
static Mark mark_program(const Marking *marking) {
    const Sources *sources = &marking->sources;
    const UnitTests *tests = &marking->rules->assignment->tests;
    Result tested = tests->count > 0 ? unit_tests_run(tests, &marking->marker->sandbox,
                                                      build_command(marking, (char *[]){NULL}))
                                     : (Result){.stop = STOP_EXITED};
    Mark lowest = {0};
    Buffer scores = {0};
    size_t tried = 0;
    for (SourceFile *file = sources->files; file < sources->files + sources->count &&
                                            tried < MOST_ENTRIES_TRIED && lowest.status != STATUS_NOT_GRADED;
         file++) {
        if (file->is_entry) {
            Mark mark = mark_entry(marking, file, &tested);
            buffer_text(&scores, tried > 0 ? ", " : "");
            unicode_add_visible(&scores, span_of(file->path + strlen("./")));
            buffer_printf(&scores, " would get %.10g", mark.verdict.score);
            const bool is_lower =
                tried++ == 0 || mark.verdict.score < lowest.verdict.score || mark.status == STATUS_NOT_GRADED;
            mark_free(is_lower ? &lowest : &mark);
            lowest = is_lower ? mark : lowest;
        }
    }
    if (sources->entry_count > 1 && lowest.status != STATUS_NOT_GRADED) {
        verdict_hold(&lowest.verdict,
                     memory_printf("the program has %zu entry points, and nothing says which is meant: %s",
                                   sources->entry_count, buffer_string(&scores)),
                     "several entry points");
        lowest.verdict.unproven |= tried < sources->entry_count;
    } else if (sources->is_declared && lowest.verdict.progress < 1 && lowest.status != STATUS_NOT_GRADED) {
        try_other_starts(marking, &tested, &lowest);
    }
    buffer_free(&scores);
    result_free(&tested);
    return lowest;
}

static void judge_files(const Marking *marking, Mark *mark) {
    for (size_t i = 0; i < marking->sources.count; i++) {
        char *path = memory_printf("%s/%s", marking->student->folder, marking->sources.files[i].path);
        file_read_small(path, MAX_SUBMISSION_BYTES, &mark->output);
        free(path);
    }
    source_open_memory(marking->marker->source, buffer_span(&mark->output));
    mark->verdict = checker_judge(marking->marker->checker, marking->marker->source, &marking->rules->check);
}

/* A header that an error points into counts as one. */
static void put_sources_first(const Marking *marking, Mark *mark) {
    const char *at_fault = mark->verdict.failure != NULL ? mark->verdict.failure->source_file : NULL;
    for (HeldFile *file = mark->files.files; file < mark->files.files + mark->files.count; file++) {
        bool is_source = at_fault != NULL && strcmp(at_fault, file->path) == 0;
        for (const SourceFile *source = marking->sources.files;
             source < marking->sources.files + marking->sources.count; source++) {
            is_source |= !source->is_provided && strcmp(source->path + strlen("./"), file->path) == 0;
        }
        if (is_source) {
            const HeldFile displaced = mark->files.files[mark->source_count];
            mark->files.files[mark->source_count++] = *file;
            *file = displaced;
        }
    }
}

Mark mark_student(Student *student, const MarkingRules *rules, const Marker *marker) {
    const Assignment *assignment = rules->assignment;
    const char *patterns = assigned_or_usual(assignment, ASSIGNED_SOURCES);
    const bool runs = assigned_or_usual(assignment, ASSIGNED_RUN) != NULL;
    Marking marking = {student, rules, marker, .patterns = patterns != NULL ? patterns : ""};
    Mark mark = blank_mark(&marking);
    student_unpack(student);
    FileSet files = {0};
    const int error =
        student->refusal == NULL && runs &&
                !(recode_sources(student->folder) && file_set_read(&files, student->folder, SIZE_MAX))
            ? errno
            : 0;
    marking.sources = sources_find(student->folder, marking.patterns, assignment->language, span_of(""));
    if (student->is_unlucky || error != 0) {
        mark_give_up(&mark, "the files could not be laid out (see TMPDIR)",
                     span_of(error != 0 || student->refusal == NULL ? strerror(error) : student->refusal));
    } else if (student->refusal != NULL || marking.sources.count == 0) {
        refuse(&marking, &mark);
    } else if (!runs) {
        judge_files(&marking, &mark);
    } else if (add_provided(&marking)) {
        mark = mark_program(&marking);
    } else {
        mark_give_up(&mark, "the files could not be laid out (see TMPDIR)", span_of(strerror(errno)));
    }
    mark.status = mark.verdict.unchecked != NULL ? STATUS_NOT_GRADED : mark.status;
    mark.files = files;
    put_sources_first(&marking, &mark);
    verdict_grade(&mark.verdict, &rules->check.rubric);
    sources_free(&marking.sources);
    folder_remove(student->folder);
    return mark;
}

void mark_free(Mark *mark) {
    verdict_free(&mark->verdict);
    buffer_free(&mark->output);
    file_set_free(&mark->files);
}
