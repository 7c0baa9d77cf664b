/* Gradescope's results.json: a test for each aspect that counts, and the feedback as its output. */
#include <stdlib.h>

#include "formats.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "score_words.h"

enum { MOST_FEEDBACK_BYTES = 4 << 20 };

static const char *const TITLES[ASPECT_COUNT] = {
    "runs: each size is played",      "rules: every move is legal",
    "disks: the right disk is named", "states: printed boards and totals are right",
    "goal: the goal is reached",      "algorithm: the moves are the algorithm's",
    "optimal: no move is wasted",     "format: the format is exact",
};

void gradescope_begin(Report *report) {
    buffer_text(report->out, "{\"tests\":[");
}

static void write_test(Report *report, const Entry *entry, const char *title, double score, double most,
                       bool passed, Span output) {
    const bool alone = report->options->entries.known && report->options->entries.value == 1;
    char *label = entry_label(entry);
    char *name = memory_printf("%s%s%s", alone ? "" : label, alone ? "" : ": ", title);
    Buffer *out = report->out;
    buffer_text(out, report->has_tests ? ",{\"name\":" : "{\"name\":");
    json_add_string(out, span_of(name));
    buffer_printf(out, ",\"score\":%.10g,\"max_score\":%.10g,\"status\":\"%s\",\"output\":", score, most,
                  passed ? "passed" : "failed");
    json_add_string(out, output);
    buffer_text(out, ",\"output_format\":\"text\",\"visibility\":\"visible\"}");
    report->has_tests = true;
    free(name);
    free(label);
}

void gradescope_add(Report *report, const Entry *entry) {
    ReportOptions plain = *report->options;
    plain.depth = DEPTH_NONE;
    if (report->feedback.size < MOST_FEEDBACK_BYTES) {
        feedback_write(&report->feedback, &plain, entry);
        buffer_text(&report->feedback,
                    report->feedback.size < MOST_FEEDBACK_BYTES ? "" : "Any further feedback is left out.\n");
    }
    const Verdict *verdict = entry->verdict;
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        if (aspects_have(plain.rubric->required, aspect)) {
            Buffer output = {0};
            explain_lost_points(&output, verdict, aspect);
            write_test(report, entry, TITLES[aspect], verdict->earned[aspect],
                       rubric_points(plain.rubric, aspect), output.size == 0, buffer_span(&output));
            buffer_free(&output);
        }
    }
    if (plain.rubric->test_count > 0) {
        write_test(report, entry, "tests: the course's unit tests pass", verdict->earned_by_tests,
                   plain.rubric->test_points, verdict->tests_passed == plain.rubric->test_count,
                   span_of(verdict->failed_tests != NULL ? verdict->failed_tests->message : ""));
    }
}

void gradescope_end(Report *report) {
    if (report->options->config != NULL && report->options->rubric->audience == AUDIENCE_TEACHER) {
        buffer_text(&report->feedback, "config: ");
        unicode_add_visible(&report->feedback, span_of(report->options->config));
    }
    buffer_printf(report->out, "],\"score\":%.10g,\"output\":", report->score);
    json_add_string(report->out, buffer_span(&report->feedback));
    buffer_text(report->out, ",\"output_format\":\"text\",\"test_output_format\":\"text\"}\n");
    buffer_free(&report->feedback);
}
