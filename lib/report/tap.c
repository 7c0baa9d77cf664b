/* TAP version 13, which is the latest that `prove` takes: a test for each file. */
#include <inttypes.h>
#include <stdlib.h>

#include "formats.h"
#include "huger/base/unicode.h"

static void write_escaped(Buffer *out, const char *text, const char *special) {
    Buffer visible = {0};
    unicode_add_visible(&visible, span_of(text));
    for (size_t i = 0; i < visible.size; i++) {
        buffer_text(out, is_one_of(visible.data[i], special) ? "\\" : "");
        buffer_char(out, visible.data[i]);
    }
    buffer_free(&visible);
}

static void write_string(Buffer *out, const char *key, const char *text) {
    if (text != NULL) {
        buffer_printf(out, "  %s: \"", key);
        write_escaped(out, text, "\\\"");
        buffer_text(out, "\"\n");
    }
}

static void write_number(Buffer *out, const char *key, bool known, uint64_t value) {
    if (known) {
        buffer_printf(out, "  %s: %" PRIu64 "\n", key, value);
    }
}

void tap_begin(Report *report) {
    buffer_text(report->out, "TAP version 13\n");
    if (report->options->entries.known) {
        buffer_printf(report->out, "1..%" PRIu64 "\n", report->options->entries.value);
    }
    if (report->options->config != NULL) {
        buffer_text(report->out, "# config: ");
        write_escaped(report->out, report->options->config, "");
        buffer_char(report->out, '\n');
    }
}

void tap_add(Report *report, const Entry *entry) {
    Buffer *out = report->out;
    const Fault *fault = entry->verdict->fault;
    char *label = entry_label(entry);
    buffer_printf(out, "%sok %" PRIu64 " - ", fault != NULL ? "not " : "", report->entries);
    write_escaped(out, label, "\\#");
    buffer_char(out, '\n');
    free(label);
    if (fault != NULL) {
        buffer_text(out, "  ---\n");
        write_string(out, "verdict", verdict_name(entry->verdict));
        write_string(out, "code", fault_name(fault->code));
        write_number(out, "run", fault->run > 0, fault->run);
        write_number(out, "step", fault_has_step(fault), fault->step);
        write_number(out, "line", fault->line > 0, fault->line);
        write_string(out, "message", fault->message);
        write_string(out, "expected", fault->expected);
        write_string(out, "got", fault->got);
        write_string(out, "hint", fault->hint);
        buffer_printf(out, "  score: %.10g\n  ...\n", entry->verdict->score);
    }
}

void tap_end(Report *report) {
    if (!report->options->entries.known) {
        buffer_printf(report->out, "1..%" PRIu64 "\n", report->entries);
    }
}
