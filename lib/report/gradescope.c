/* Gradescope's results.json: a test for each aspect that counts, and the feedback as its output. */
#include <stdlib.h>

#include "formats.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"

static const char *const TITLES[ASPECT_COUNT] = {
    "one run for each size",   "every move is legal",
    "the right disk is named", "printed states and counts are right",
    "the goal is reached",     "the moves are the algorithm's",
    "no move is wasted",       "the format is exact",
};

void gradescope_begin(Report *report) {
    report->tests = json_array();
}

static void explain(Buffer *out, const Verdict *verdict, Aspect aspect) {
    const Fault *fault = verdict->unchecked;
    for (size_t i = 0; i < verdict->run_count && fault == NULL; i++) {
        fault = verdict->runs[i].faults[aspect];
    }
    fault = fault == NULL && aspect == ASPECT_RUNS ? verdict->missing : fault;
    if (fault != NULL) {
        feedback_write_fault(out, fault);
        if (fault->hint != NULL) {
            buffer_printf(out, "\nhint: %s", fault->hint);
        }
    } else if (verdict->outcomes[aspect] == OUTCOME_UNKNOWN) {
        buffer_text(out, "This could not be judged to the end of every run.");
    }
}

static json_t *test_value(const Report *report, const Entry *entry, Aspect aspect) {
    const Verdict *verdict = entry->verdict;
    const bool alone = report->options->entries.known && report->options->entries.value == 1;
    char *label = entry_label(entry);
    Buffer output = {0};
    explain(&output, verdict, aspect);
    json_t *test = json_pack("{s:o,s:o,s:o,s:s,s:s,s:s,s:s}", "name",
                             json_sprintf("%s%s%s: %s", alone ? "" : label, alone ? "" : ": ",
                                          ASPECT_NAMES[aspect], TITLES[aspect]),
                             "score", json_points(verdict->earned[aspect]), "max_score",
                             json_points(rubric_points(report->options->rubric, aspect)), "status",
                             verdict->outcomes[aspect] == OUTCOME_PASS ? "passed" : "failed", "output",
                             buffer_string(&output), "output_format", "text", "visibility", "visible");
    buffer_free(&output);
    free(label);
    return memory_checked(test);
}

void gradescope_add(Report *report, const Entry *entry) {
    ReportOptions plain = *report->options;
    plain.depth = DEPTH_NONE;
    feedback_write(&report->feedback, &plain, entry);
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        if (aspects_have(plain.rubric->required, aspect) || rubric_points(plain.rubric, aspect) > 0) {
            json_array_append_new(report->tests, test_value(report, entry, aspect));
        }
    }
}

void gradescope_end(Report *report) {
    if (report->options->config != NULL) {
        buffer_text(&report->feedback, "config: ");
        unicode_add_visible(&report->feedback, span_of(report->options->config));
    }
    json_write_line(report->out, json_pack("{s:o,s:s,s:s,s:s,s:o}", "score", json_points(report->score),
                                           "output", buffer_string(&report->feedback), "output_format",
                                           "text", "test_output_format", "text", "tests", report->tests));
    buffer_free(&report->feedback);
}
