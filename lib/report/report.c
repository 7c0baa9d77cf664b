#include <stdlib.h>

#include "formats.h"
#include "huger/base/memory.h"

const char *const REPORT_NAMES[] = {"text", "json", "csv", "tap", "gradescope", "html", NULL};

static const struct {
    void (*begin)(Report *report);
    void (*add)(Report *report, const Entry *entry);
    void (*end)(Report *report);
} FORMATS[] = {
    [REPORT_TEXT] = {NULL, text_add, text_end},
    [REPORT_JSON] = {NULL, json_add, NULL},
    [REPORT_CSV] = {csv_begin, csv_add, NULL},
    [REPORT_TAP] = {tap_begin, tap_add, tap_end},
    [REPORT_GRADESCOPE] = {gradescope_begin, gradescope_add, gradescope_end},
    [REPORT_HTML] = {html_begin, html_add, html_end},
};

Report *report_new(const ReportOptions *options, Buffer *out) {
    Report *report = memory_zeroed(1, sizeof *report);
    report->options = options;
    report->out = out;
    if (FORMATS[options->format].begin != NULL) {
        FORMATS[options->format].begin(report);
    }
    return report;
}

void report_add(Report *report, const Entry *entry) {
    report->entries++;
    report->unsure += verdict_is_unsure(entry->verdict);
    report->passed += entry->verdict->ok;
    report->score += entry->verdict->score;
    FORMATS[report->options->format].add(report, entry);
}

void report_close(Report *report) {
    if (FORMATS[report->options->format].end != NULL) {
        FORMATS[report->options->format].end(report);
    }
    free(report);
}
