#include "huger/course/marking/marking.h"

#include <errno.h>
#include <stdlib.h>

#include "building.h"
#include "failure_messages.h"
#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/recoding.h"
#include "huger/course/download/unpack.h"
#include "running.h"
#include "unit_tests.h"

enum { MOST_ENTRIES_TRIED = 4 };

/* One submission on its way. */
typedef struct {
    Student *student;
    const MarkingRules *rules;
    const Marker *marker;
    FileSet files;                    /* the student's own */
    Project projects[LANGUAGE_COUNT]; /* more than one only where they have programs in several languages */
    size_t project_count;
} Marking;

/* The marks of the entry points that have been tried. */
typedef struct {
    Mark lowest;
    size_t tried;
    size_t count; /* of all the entry points */
    Buffer scores;
} Rivals;

static Mark blank_mark(const MarkingRules *rules) {
    return (Mark){STATUS_RAN, .verdict.expected_runs = rules->check.replay.size_count};
}

static void refuse(const Marking *marking, Mark *mark) {
    const Student *student = marking->student;
    const char *refusal = student->refusal != NULL ? student->refusal : student->damage;
    const char *patterns = assignment_patterns(marking->rules->assignment);
    Buffer hint = {0};
    buffer_printf(&hint, "Hand in just the files that the assignment asks for%c",
                  patterns != NULL ? ':' : '.');
    for (Span rest = span_of(patterns != NULL ? patterns : ""); rest.size > 0;) {
        buffer_char(&hint, ' ');
        unicode_add_visible(&hint, span_cut(&rest, '\n'));
    }
    mark->status = STATUS_NO_SOURCE;
    verdict_fail_program(&mark->verdict,
                         refusal != NULL ? memory_printf("the submission cannot be taken, as %s", refusal)
                                         : memory_printf("there is no source file"),
                         "no source", buffer_take(&hint));
}

static Sources find_sources(const Marking *marking, const Language *language, const FileSet *provided) {
    const Assignment *assignment = marking->rules->assignment;
    const SourceRules rules = {assigned_or_usual(assignment, language, ASSIGNED_SOURCES), language, provided,
                               assigned(assignment, ASSIGNED_CALL)};
    return sources_find(marking->student->folder, &rules);
}

static void add_project(Marking *marking, const Language *language) {
    Sources sources = find_sources(marking, language, NULL);
    if (sources.count == 0) {
        sources_free(&sources);
        return;
    }
    marking->projects[marking->project_count++] =
        (Project){marking->student->folder, marking->rules, marking->marker, language, sources};
}

/* Of the languages that the student has files in, those count in which they have a program. Where there is
 * none such, the first does. */
static void find_projects(Marking *marking) {
    const Languages languages = marking->rules->assignment->languages;
    if (languages == 0) {
        add_project(marking, NULL);
    }
    for (const Language *language = LANGUAGES; language < LANGUAGES + LANGUAGE_COUNT; language++) {
        if (languages_have(languages, language)) {
            add_project(marking, language);
        }
    }
    bool has_a_program = false;
    for (size_t i = 0; i < marking->project_count; i++) {
        has_a_program |= sources_have_a_program(&marking->projects[i].sources);
    }
    size_t kept = 0;
    for (size_t i = 0; i < marking->project_count; i++) {
        if (has_a_program ? sources_have_a_program(&marking->projects[i].sources) : i == 0) {
            marking->projects[kept++] = marking->projects[i];
        } else {
            sources_free(&marking->projects[i].sources);
        }
    }
    marking->project_count = kept;
}

/* Sets errno. */
static bool add_provided(Marking *marking) {
    const FileSet *provided = marking->rules->provided;
    if (!add_provided_files(marking->student->folder, provided)) {
        return false;
    }
    for (size_t i = 0; i < marking->project_count && provided->count > 0; i++) {
        Project *project = &marking->projects[i];
        sources_free(&project->sources);
        project->sources = find_sources(marking, project->language, provided);
    }
    return true;
}

static const char *main_of(const Project *project, const SourceFile *entry, Buffer *name) {
    if (project->sources.is_called) {
        return project->language->driver_main;
    }
    buffer_add(name, buffer_span(&entry->outline.main));
    return name->size > 0 ? buffer_string(name) : NULL;
}

static Mark mark_entry(const Project *project, const SourceFile *entry, const Result *tested) {
    const MarkingRules *rules = project->rules;
    const Assignment *assignment = rules->assignment;
    Mark mark = blank_mark(rules);
    char **paths = project_build(project, entry, &mark);
    if (paths != NULL) {
        Buffer name = {0};
        const Command command = {.folder = project->folder,
                                 .script = assigned_or_usual(assignment, project->language, ASSIGNED_RUN),
                                 .arguments = paths,
                                 .main = main_of(project, entry, &name),
                                 .seconds = assignment->seconds,
                                 .memory_mb = assignment->memory_mb};
        mark = run_and_judge(&command, project->language, rules, project->marker);
        buffer_free(&name);
    }
    if (project->sources.is_called) {
        failure_of_call(&mark, rules, entry->answers > 0);
    } else if (project->language != NULL && !entry->outline.starts) {
        failure_of_missing_main(&mark, project->language);
    }
    if (assignment->tests.count > 0 && mark.status != STATUS_NOT_GRADED) {
        unit_tests_count(&assignment->tests, tested, &mark);
    }
    mark.language = project->language;
    verdict_grade(&mark.verdict, &rules->check.rubric);
    paths_free(paths);
    return mark;
}

/* The choice of the entry point may be ours to blame, where another file solves what the chosen one does not.
 */
static void try_other_starts(const Project *project, const Result *tested, Mark *mark) {
    const Sources *sources = &project->sources;
    const SourceFile *const end = sources->files + sources->count;
    for (const SourceFile *file = sources->files; file < end; file++) {
        if (file->is_entry && file->is_provided) {
            return;
        }
    }
    size_t tried = 0;
    for (const SourceFile *file = sources->files; file < end && mark->verdict.hold == NULL; file++) {
        if (file->is_entry || file->is_provided || !file->outline.starts || tried++ >= MOST_ENTRIES_TRIED) {
            continue;
        }
        Mark other = mark_entry(project, file, tested);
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

static void add_rival(Rivals *rivals, const SourceFile *entry, Mark mark) {
    buffer_text(&rivals->scores, rivals->tried > 0 ? ", " : "");
    unicode_add_visible(&rivals->scores, span_of(entry->path + strlen("./")));
    buffer_printf(&rivals->scores, " would get %.10g", mark.verdict.score);
    if (rivals->tried++ == 0 || mark.verdict.score < rivals->lowest.verdict.score ||
        mark.status == STATUS_NOT_GRADED) {
        mark_free(&rivals->lowest);
        rivals->lowest = mark;
    } else {
        mark_free(&mark);
    }
}

static void mark_project(const Marking *marking, const Project *project, Rivals *rivals) {
    const Sources *sources = &project->sources;
    Result tested = {.stop = STOP_EXITED};
    if (marking->rules->assignment->tests.count > 0) {
        tested = unit_tests_run(project, &marking->files);
    }
    for (const SourceFile *file = sources->files; file < sources->files + sources->count; file++) {
        if (file->is_entry && rivals->tried < MOST_ENTRIES_TRIED &&
            rivals->lowest.status != STATUS_NOT_GRADED) {
            add_rival(rivals, file, mark_entry(project, file, &tested));
        }
    }
    const bool we_chose_the_entry = rivals->count == 1 && sources->is_declared && !sources->is_called;
    if (we_chose_the_entry && rivals->lowest.verdict.progress < 1 &&
        rivals->lowest.status != STATUS_NOT_GRADED) {
        try_other_starts(project, &tested, &rivals->lowest);
    }
    result_free(&tested);
}

/* Of several entry points, only the lowest score is certain. */
static Mark mark_programs(const Marking *marking) {
    Rivals rivals = {0};
    for (size_t i = 0; i < marking->project_count; i++) {
        rivals.count += marking->projects[i].sources.entry_count;
    }
    for (size_t i = 0; i < marking->project_count; i++) {
        mark_project(marking, &marking->projects[i], &rivals);
    }
    Verdict *verdict = &rivals.lowest.verdict;
    if (rivals.count > 1 && rivals.lowest.status != STATUS_NOT_GRADED) {
        verdict_hold(verdict,
                     memory_printf("the program has %zu entry points, and nothing says which is meant: %s",
                                   rivals.count, buffer_string(&rivals.scores)),
                     "several entry points");
        verdict->unproven |= rivals.tried < rivals.count;
    }
    buffer_free(&rivals.scores);
    return rivals.lowest;
}

/* For an assignment in which students hand in the output. */
static void judge_files(const Project *project, Mark *mark) {
    const Marker *marker = project->marker;
    for (size_t i = 0; i < project->sources.count; i++) {
        char *path = memory_printf("%s/%s", project->folder, project->sources.files[i].path);
        file_read_small(path, MAX_SUBMISSION_BYTES, &mark->output);
        free(path);
    }
    source_open_memory(marker->source, buffer_span(&mark->output));
    mark->verdict = checker_judge(marker->checker, marker->source, &project->rules->check);
}

static bool is_own_source(const Marking *marking, const char *path) {
    for (size_t i = 0; i < marking->project_count; i++) {
        const Sources *sources = &marking->projects[i].sources;
        for (const SourceFile *file = sources->files; file < sources->files + sources->count; file++) {
            if (!file->is_provided && strcmp(file->path + strlen("./"), path) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* A header that an error points into counts as one. */
static void put_sources_first(const Marking *marking, Mark *mark) {
    const char *at_fault = mark->verdict.failure != NULL ? mark->verdict.failure->source_file : NULL;
    for (HeldFile *file = mark->files.files; file < mark->files.files + mark->files.count; file++) {
        if (is_own_source(marking, file->path) || (at_fault != NULL && strcmp(at_fault, file->path) == 0)) {
            const HeldFile displaced = mark->files.files[mark->source_count];
            mark->files.files[mark->source_count++] = *file;
            *file = displaced;
        }
    }
}

static Mark mark_unpacked(Marking *marking) {
    const Student *student = marking->student;
    const bool runs = assignment_runs_programs(marking->rules->assignment);
    Mark mark = blank_mark(marking->rules);
    if (student->is_unlucky) {
        mark_give_up_for_files(&mark, student->refusal);
        return mark;
    }
    if (student->refusal == NULL) {
        if (runs &&
            !(recode_sources(student->folder) && file_set_read(&marking->files, student->folder, SIZE_MAX))) {
            mark_give_up_for_files(&mark, strerror(errno));
            return mark;
        }
        find_projects(marking);
    }
    if (marking->project_count == 0) {
        refuse(marking, &mark);
    } else if (!runs) {
        judge_files(marking->projects, &mark);
    } else if (!add_provided(marking)) {
        mark_give_up_for_files(&mark, strerror(errno));
    } else {
        mark = mark_programs(marking);
    }
    return mark;
}

/* The versions of the tools that build and run the program, as a new string. */
static char *toolchain_of(const Marking *marking, const Language *language) {
    Buffer names = {0};
    Buffer versions = {0};
    add_tool_names(&names, marking->rules->assignment, language);
    for (Span rest = buffer_span(&names), name; span_next_field(&rest, " ", &name);) {
        const BuildTool *tool = toolchain_find(marking->marker->sandbox.toolchain, name);
        if (tool != NULL && tool->version != NULL &&
            strstr(buffer_string(&versions), tool->version) == NULL) {
            buffer_printf(&versions, "%s%s", versions.size > 0 ? "; " : "", tool->version);
        }
    }
    buffer_free(&names);
    return buffer_take(&versions);
}

Mark mark_student(Student *student, const MarkingRules *rules, const Marker *marker) {
    Marking marking = {student, rules, marker, .project_count = 0};
    student_unpack(student);
    Mark mark = mark_unpacked(&marking);
    if (mark.verdict.unchecked != NULL) {
        mark.status = STATUS_NOT_GRADED;
    }
    mark.files = marking.files;
    mark.toolchain = marking.project_count > 0 ? toolchain_of(&marking, mark.language) : NULL;
    put_sources_first(&marking, &mark);
    verdict_grade(&mark.verdict, &rules->check.rubric);
    for (size_t i = 0; i < marking.project_count; i++) {
        sources_free(&marking.projects[i].sources);
    }
    folder_remove(student->folder);
    return mark;
}
