/* A gradebook: a row for each file. */
#include <inttypes.h>
#include <stdlib.h>

#include "formats.h"
#include "huger/base/csv.h"
#include "huger/base/unicode.h"

void csv_write_cell(Buffer *out, const char *text) {
    Buffer cell = {0};
    unicode_add_visible(&cell, span_of(text));
    csv_add_cell(out, buffer_span(&cell));
    buffer_free(&cell);
}

static void write_number(Buffer *out, bool known, uint64_t value) {
    buffer_printf(out, known ? "%" PRIu64 "," : ",", value);
}

void csv_begin(Report *report) {
    buffer_text(report->out, "file,ok,score,max_score,");
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        buffer_printf(report->out, "%s,", ASPECT_NAMES[aspect]);
    }
    buffer_text(report->out, "code,run,step,line,message,verdict\n");
}

void csv_add(Report *report, const Entry *entry) {
    Buffer *out = report->out;
    const Verdict *verdict = entry->verdict;
    const Fault *fault = verdict->fault;
    char *label = entry_label(entry);
    csv_write_cell(out, label);
    free(label);
    buffer_printf(out, ",%s,%.10g,%.10g,", verdict->ok ? "true" : "false", verdict->score,
                  verdict->max_score);
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        buffer_printf(out, "%s,", outcome_name(verdict->outcomes[aspect]));
    }
    if (fault == NULL) {
        buffer_text(out, ",,,,,pass\n");
        return;
    }
    buffer_printf(out, "%s,", fault_name(fault->code));
    write_number(out, fault->run > 0, fault->run);
    write_number(out, fault_has_step(fault), fault->step);
    write_number(out, fault->line > 0, fault->line);
    Buffer message = {0};
    buffer_printf(&message, fault->mistake != NULL && !fault_is_doubt(fault) ? "%s (likely: %s)" : "%s",
                  fault->message, fault->mistake);
    csv_write_cell(out, buffer_string(&message));
    buffer_free(&message);
    buffer_printf(out, ",%s\n", verdict_name(verdict));
}
