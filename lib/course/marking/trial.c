#include "huger/course/marking/trial.h"

#include <errno.h>
#include <stdlib.h>

#include "building.h"
#include "failure_messages.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/report/report.h"

enum { VERSION_BYTES = 200 };

/* A message is one line. */
static void add_quote(Buffer *why, const char *quote) {
    for (Span rest = span_of(quote != NULL ? quote : ""); rest.size > 0;) {
        buffer_text(why, " | ");
        buffer_add(why, span_trim(span_cut(&rest, '\n')));
    }
}

/* Sets the tool's version, if it gives one. Returns the path at which the sandbox finds it, as a new string
 * that is empty where it does not. */
static char *ask_version(const Project *project, BuildTool *tool) {
    const Command command = command_with_build_limits(
        project, "tool=$(command -v \"$1\") && echo \"$tool\" && \"$tool\" --version",
        (char *[]){tool->name, NULL});
    Result result = sandbox_run(&project->marker->sandbox, &command);
    Span lines = buffer_span(&result.output);
    char *path = memory_string(result.stop == STOP_NOT_RUN ? span_of("") : span_cut(&lines, '\n'));
    free(tool->version);
    tool->version = NULL;
    if (result_is_success(&result) && lines.size > 0) {
        tool->version = unicode_excerpt(span_trim(span_cut(&lines, '\n')), VERSION_BYTES);
    }
    result_free(&result);
    return path;
}

static void try_tool(const Project *project, BuildTool *tool, Buffer *notes) {
    char *path = ask_version(project, tool);
    if (tool->wanted != NULL && strcmp(path, tool->wanted) != 0) {
        tool_use_the_systems(tool);
        free(path);
        path = ask_version(project, tool);
        buffer_printf(notes, "the sandbox cannot run %s, which your PATH gives for %s", tool->wanted,
                      tool->name);
        if (*path != '\0') {
            buffer_printf(notes, ", so %s is used in its place (%s)", path,
                          tool->version != NULL ? tool->version : "it gives no version");
        }
        buffer_char(notes, '\n');
    }
    free(path);
}

void trial_of_tools(const char *work, const MarkingRules *rules, const Marker *marker, Toolchain *toolchain,
                    Buffer *notes) {
    const Assignment *assignment = rules->assignment;
    Buffer names = {0};
    add_tool_names(&names, assignment, NULL);
    for (const Language *language = LANGUAGES; language < LANGUAGES + LANGUAGE_COUNT; language++) {
        if (languages_have(assignment->languages, language)) {
            add_tool_names(&names, assignment, language);
        }
    }
    char *folder = memory_printf("%s/tools", work);
    const Project project = {folder, rules, marker, .language = NULL};
    const bool has_folder = mkdir(folder, S_IRWXU) == 0 && give_to_sandbox(folder, &marker->sandbox);
    for (Span rest = buffer_span(&names), name; has_folder && span_next_field(&rest, " ", &name);) {
        BuildTool *tool = toolchain_add(toolchain, name, marker->sandbox.hidden);
        if (tool != NULL) {
            try_tool(&project, tool, notes);
        }
    }
    folder_remove(folder);
    free(folder);
    buffer_free(&names);
}

bool trial_of_solution(const char *path, const char *work, MarkingRules *rules, const Marker *marker,
                       Buffer *why) {
    Download download = {0};
    Buffer reason = {0};
    const DownloadClues clues = {.work = work, .languages = rules->assignment->languages};
    if (download_add_student(path, BUNDLE_UNOPENED, path, &clues, &download, &reason)) {
        Mark mark = mark_student(download.students, rules, marker);
        const Verdict *verdict = &mark.verdict;
        if (verdict->unproven && verdict->fault == verdict->hold) {
            rules->unlisted_size = 0;
        } else if (!verdict->ok) {
            feedback_write_fault(&reason, verdict->fault);
            add_quote(&reason, verdict->fault->code >= FAULT_PROGRAM_FAILED ? verdict->fault->picture : NULL);
        }
        mark_free(&mark);
    }
    if (reason.size > 0) {
        buffer_printf(why, "the solution %s does not get full marks, so nobody is graded: %s", path,
                      buffer_string(&reason));
    }
    download_free(&download);
    buffer_free(&reason);
    return why->size == 0;
}

static void blame_tools(const Project *project, Assigned step, const Result *result, Buffer *why) {
    const Language *language = project->language;
    char *quote = failure_quote(buffer_span(&result->errors));
    buffer_printf(
        why,
        "the smallest %s program does not %s here, so nobody is graded (its tools are in the package %s)",
        LANGUAGE_NAMES[language - LANGUAGES], step == ASSIGNED_BUILD ? "build" : "run", language->package);
    add_quote(why, quote);
    free(quote);
}

/* A command of the assignment's own may need files that only a student has. Where it fails, it is blamed only
 * if it should do for any program, or if a tool is missing. The language's usual command is then tried. */
static void try_step(const Project *project, Assigned step, Command command, Buffer *why) {
    const Sandbox *sandbox = &project->marker->sandbox;
    const char *own = assigned(project->rules->assignment, step);
    if (own != NULL) {
        command.script = own;
        Result result = sandbox_run(sandbox, &command);
        const bool works = result_is_success(&result);
        const bool is_general =
            step == ASSIGNED_BUILD && strstr(own, "\"$@\"") != NULL && project->rules->provided->count == 0;
        const bool lacks_a_tool =
            result.stop == STOP_NOT_RUN && span_find(buffer_span(&result.errors), ": ./") == NULL;
        if (!works && (is_general || lacks_a_tool)) {
            blame_tools(project, step, &result, why);
        }
        result_free(&result);
        if (works || why->size > 0) {
            return;
        }
    }
    command.script = step == ASSIGNED_BUILD ? project->language->build : project->language->run;
    if (command.script != NULL) {
        Result result = sandbox_run(sandbox, &command);
        if (!result_is_success(&result)) {
            blame_tools(project, step, &result, why);
        }
        result_free(&result);
    }
}

static void try_language(const Project *project, Buffer *why) {
    const Language *language = project->language;
    char *path = memory_printf("./%s", language->smallest_name);
    Command command = command_with_build_limits(project, NULL, (char *[]){path, NULL});
    command.main = "Main";
    if (folder_put(project->folder, span_of(path), span_of(language->smallest), S_IRWXU) &&
        give_to_sandbox(project->folder, &project->marker->sandbox)) {
        try_step(project, ASSIGNED_BUILD, command, why);
    } else {
        buffer_printf(why, "cannot write in %s (see TMPDIR): %s", project->folder, strerror(errno));
    }
    command.memory_mb = project->rules->assignment->memory_mb;
    if (why->size == 0) {
        try_step(project, ASSIGNED_RUN, command, why);
    }
    folder_remove(project->folder);
    free(path);
}

bool trial_of_languages(const char *work, const MarkingRules *rules, const Marker *marker, Buffer *why) {
    char *folder = memory_printf("%s/trial", work);
    for (const Language *language = LANGUAGES; language < LANGUAGES + LANGUAGE_COUNT && why->size == 0;
         language++) {
        if (languages_have(rules->assignment->languages, language)) {
            try_language(&(Project){folder, rules, marker, .language = language}, why);
        }
    }
    free(folder);
    return why->size == 0;
}
