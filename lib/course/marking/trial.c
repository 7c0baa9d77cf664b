#include "huger/course/marking/trial.h"

#include <errno.h>
#include <stdlib.h>

#include "failure_messages.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/report/report.h"

/* A message is one line. */
static void add_quote(Buffer *why, const char *quote) {
    for (Span rest = span_of(quote != NULL ? quote : ""); rest.size > 0;) {
        buffer_text(why, " | ");
        buffer_add(why, span_trim(span_cut(&rest, '\n')));
    }
}

bool trial_of_solution(const char *path, const char *work, MarkingRules *rules, const Marker *marker,
                       Buffer *why) {
    Download download = {0};
    Buffer reason = {0};
    const DownloadClues clues = {.work = work, .language = rules->assignment->language};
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

/* A command of the assignment's own may need files that only a student has. Then just its tools are looked
 * for. */
static void try_step(Assigned step, Command command, const MarkingRules *rules, const Marker *marker,
                     Buffer *why) {
    const Language *language = rules->assignment->language;
    const char *own = assigned(rules->assignment, step);
    const bool is_general =
        own != NULL && step == ASSIGNED_BUILD && strstr(own, "\"$@\"") != NULL && rules->provided->count == 0;
    const char *const scripts[] = {own, step == ASSIGNED_BUILD ? language->build : language->run};
    for (size_t i = 0; i < LENGTH_OF(scripts); i++) {
        command.script = scripts[i];
        if (command.script == NULL) {
            continue;
        }
        Result result = sandbox_run(&marker->sandbox, &command);
        const bool works = result_is_success(&result);
        const bool is_missing =
            result.stop == STOP_NOT_RUN && span_find(buffer_span(&result.errors), ": ./") == NULL;
        if (!works && (command.script != own || is_general || is_missing)) {
            char *quote = failure_quote(buffer_span(&result.errors));
            buffer_printf(why,
                          "the smallest %s program does not %s here, so nobody is graded (its tools are in "
                          "the package %s)",
                          LANGUAGE_NAMES[language - LANGUAGES], step == ASSIGNED_BUILD ? "build" : "run",
                          language->package);
            add_quote(why, quote);
            free(quote);
        }
        result_free(&result);
        if (works || why->size > 0) {
            return;
        }
    }
}

bool trial_of_language(const char *work, const MarkingRules *rules, const Marker *marker, Buffer *why) {
    const Assignment *assignment = rules->assignment;
    const Language *language = assignment->language;
    if (language == NULL) {
        return true;
    }
    char *folder = memory_printf("%s/trial", work);
    char *path = memory_printf("./%s", language->smallest_name);
    Command command = {
        folder,          NULL,        (char *[]){path, NULL}, "Main", .input = span_of(""), BUILD_SECONDS,
        BUILD_MEMORY_MB, LEAST_OUTPUT};
    if (!folder_put(folder, span_of(path), span_of(language->smallest), S_IRWXU) ||
        (marker->sandbox.user != 0 && !folder_give(folder, marker->sandbox.user, marker->sandbox.user))) {
        buffer_printf(why, "cannot write in %s (see TMPDIR): %s", work, strerror(errno));
    } else {
        try_step(ASSIGNED_BUILD, command, rules, marker, why);
    }
    command.memory_mb = assignment->memory_mb;
    if (why->size == 0) {
        try_step(ASSIGNED_RUN, command, rules, marker, why);
    }
    folder_remove(folder);
    free(path);
    free(folder);
    return why->size == 0;
}
