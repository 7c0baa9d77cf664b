#include "building.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "failure_messages.h"
#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"

/* make takes the first of these that it finds, so a student's could outrank the course's. */
static void remove_rival_makefiles(const char *folder, const char *provided_path) {
    static const char *const NAMES[] = {"GNUmakefile", "makefile", "Makefile"};
    const char *name = path_base_name(provided_path);
    for (size_t i = 0; i < LENGTH_OF(NAMES) && path_matches(name, "makefile\nGNUmakefile"); i++) {
        char *path = memory_printf("%s/%.*s%s", folder, (int)(name - provided_path), provided_path, NAMES[i]);
        unlink(path);
        free(path);
    }
}

bool add_provided_files(const char *folder, const FileSet *provided) {
    for (size_t i = 0; i < provided->count; i++) {
        remove_rival_makefiles(folder, provided->files[i].path);
    }
    return file_set_put(provided, folder, S_IRWXU);
}

bool give_to_sandbox(const char *folder, const Sandbox *sandbox) {
    return sandbox->user == 0 || folder_give(folder, sandbox->user, sandbox->user);
}

void add_tool_names(Buffer *names, const Assignment *assignment, const Language *language) {
    for (Assigned step = ASSIGNED_BUILD; step <= ASSIGNED_RUN; step++) {
        Span rest = span_of(assignment->values[step]);
        Span first;
        /* A path is the student's program, or a tool that the instructor has chosen already. */
        if (span_next_field(&rest, " \t\n;", &first) && strcspn(first.data, "/=$(\"'") >= first.size) {
            buffer_printf(names, " %.*s", (int)first.size, first.data);
        }
    }
    if (language != NULL) {
        buffer_printf(names, " %s", language->tools);
    }
}

Command command_with_build_limits(const Project *project, const char *script, char *const *arguments) {
    const Assignment *assignment = project->rules->assignment;
    return (Command){.folder = project->folder,
                     .script = script,
                     .arguments = arguments,
                     .input = span_of(""),
                     .seconds = MAX(assignment->seconds, BUILD_SECONDS),
                     .memory_mb = MAX(assignment->memory_mb, BUILD_MEMORY_MB),
                     .most_output = LEAST_OUTPUT};
}

void paths_free(char **paths) {
    for (char **path = paths; path != NULL && *path != NULL; path++) {
        free(*path);
    }
    free(paths);
}

static void write_driver(const Project *project, const SourceFile *entry, FileSet *files) {
    const MarkingRules *rules = project->rules;
    const size_t count = rules_game_count(rules);
    char **statements = memory_zeroed(count + 1, sizeof *statements);
    for (size_t game = 0; game < count; game++) {
        Buffer statement = {0};
        rules_fill_in(rules, game, span_of(assigned(rules->assignment, ASSIGNED_CALL)), &statement);
        statements[game] = buffer_take(&statement);
    }
    char *path = memory_printf("%s/%s", project->folder, entry->path);
    Buffer text = {0};
    file_read_small(path, MAX_SUBMISSION_BYTES, &text);
    project->language->write_driver(&(DriverOrder){entry->path, buffer_span(&text), statements, count},
                                    files);
    buffer_free(&text);
    free(path);
    paths_free(statements);
}

/* A file whose main would meet the entry's is built through a wrapper that renames it. */
static bool needs_wrapper(const Project *project, const SourceFile *file) {
    return project->sources.is_declared && project->language->links && file->outline.starts;
}

static char *wrapper_path(const Project *project, const SourceFile *file) {
    return memory_printf("./" DRIVER_PREFIX "%zu%s", (size_t)(file - project->sources.files),
                         strrchr(project->language->smallest_name, '.'));
}

static bool write_wrappers(const Project *project, const SourceFile *entry) {
    const Sources *sources = &project->sources;
    FileSet wrappers = {0};
    for (const SourceFile *file = sources->files; file < sources->files + sources->count; file++) {
        if (file != entry && needs_wrapper(project, file) &&
            sources_include(sources, entry, file, BUILD_ALL)) {
            char *path = wrapper_path(project, file);
            c_add_without_main(file_set_add(&wrappers, path), file->path);
            free(path);
        }
    }
    const bool are_written = file_set_put(&wrappers, project->folder, S_IRWXU);
    file_set_free(&wrappers);
    return are_written;
}

/* The driver's files, or else the entry, come first. */
static char **list_paths(const Project *project, const SourceFile *entry, const FileSet *driver,
                         BuildChoice choice, size_t *count) {
    const Sources *sources = &project->sources;
    char **paths = memory_zeroed(sources->count + driver->count + 1, sizeof *paths);
    *count = 0;
    for (size_t i = 0; i < driver->count; i++) {
        paths[(*count)++] = memory_printf("%s", driver->files[i].path);
    }
    if (driver->count == 0) {
        paths[(*count)++] = memory_printf("%s", entry->path);
    }
    for (const SourceFile *file = sources->files; file < sources->files + sources->count; file++) {
        if (file != entry && sources_include(sources, entry, file, choice)) {
            paths[(*count)++] =
                needs_wrapper(project, file) ? wrapper_path(project, file) : memory_printf("%s", file->path);
        }
    }
    return paths;
}

/* False where the build fails. Only the first try's errors are told, unless the machine is at fault. */
static bool try_build(const Project *project, char *const *paths, bool is_first_try, Mark *mark) {
    const char *script = assigned_or_usual(project->rules->assignment, project->language, ASSIGNED_BUILD);
    if (script == NULL) {
        return true;
    }
    const Command command = command_with_build_limits(project, script, paths);
    Result result = sandbox_run(&project->marker->sandbox, &command);
    const bool is_built = result_is_success(&result);
    if (is_built) {
        mark_free(mark);
    } else if (is_first_try || result.stop == STOP_NOT_RUN) {
        failure_of_build(mark, &result, &command);
    }
    result_free(&result);
    return is_built;
}

static char **try_builds(const Project *project, const SourceFile *entry, const FileSet *driver, Mark *mark) {
    size_t last_count = 0;
    for (BuildChoice choice = BUILD_ALL; choice < BUILD_CHOICE_COUNT && mark->status != STATUS_NOT_GRADED;
         choice++) {
        size_t count = 0;
        char **paths = list_paths(project, entry, driver, choice, &count);
        if (count != last_count && try_build(project, paths, choice == BUILD_ALL, mark)) {
            return paths;
        }
        paths_free(paths);
        last_count = count;
    }
    return NULL;
}

char **project_build(const Project *project, const SourceFile *entry, Mark *mark) {
    FileSet driver = {0};
    if (project->sources.is_called) {
        write_driver(project, entry, &driver);
    }
    char **paths = NULL;
    if (file_set_put(&driver, project->folder, S_IRWXU) && write_wrappers(project, entry) &&
        give_to_sandbox(project->folder, &project->marker->sandbox)) {
        paths = try_builds(project, entry, &driver, mark);
    } else {
        mark_give_up_for_files(mark, strerror(errno));
    }
    file_set_free(&driver);
    return paths;
}
