/* Each file's feedback, and then the class grouped by mistake. */
#include <inttypes.h>
#include <stdlib.h>

#include "formats.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"

enum { NAMES_LISTED = 200, LINE_COLUMNS = 100 };

static const char NAME_INDENT[] = "       ";

static MistakeGroup *group_for(Report *report, const char *mistake) {
    for (size_t i = 0; i < report->group_count; i++) {
        if (strcmp(report->groups[i].mistake, mistake) == 0) {
            return &report->groups[i];
        }
    }
    report->groups = memory_grow(report->groups, report->group_count, sizeof *report->groups);
    report->groups[report->group_count] = (MistakeGroup){.mistake = mistake, .column = LINE_COLUMNS};
    return &report->groups[report->group_count++];
}

static void list_name(MistakeGroup *group, const char *name) {
    const size_t width = 2 + unicode_width(span_of(name));
    if (group->column + width > LINE_COLUMNS) {
        buffer_printf(&group->names, "\n%s", NAME_INDENT);
        group->column = strlen(NAME_INDENT);
    }
    buffer_printf(&group->names, "  %s", name);
    group->column += width;
}

void text_add(Report *report, const Entry *entry) {
    const Fault *fault = entry->verdict->ok ? NULL : entry->verdict->causes->fault;
    feedback_write(report->out, report->options, entry);
    if (entry->record > 0) {
        sizes_add(report, entry);
    }
    if (fault == NULL) {
        return;
    }
    buffer_text(report->out,
                report->options->entries.known && report->options->entries.value == report->entries ? ""
                                                                                                    : "\n");
    MistakeGroup *group = group_for(report, fault_mistake(fault));
    char *label = entry_label(entry);
    if (group->count++ <= NAMES_LISTED) {
        list_name(group, group->count <= NAMES_LISTED ? label : "...");
    }
    free(label);
}

static int commonest_first(const void *a, const void *b) {
    const MistakeGroup *x = a;
    const MistakeGroup *y = b;
    return x->count != y->count ? (x->count < y->count) - (x->count > y->count)
                                : strcmp(x->mistake, y->mistake);
}

static void write_class(const Report *report) {
    buffer_printf(report->out, "\n%" PRIu64 " of %" PRIu64 " passed", report->passed, report->entries);
    if (report->unsure > 0) {
        buffer_printf(report->out, ", %" PRIu64 " unsure", report->unsure);
    }
    buffer_printf(report->out, "; mean score %.1f\n", report->score / (double)report->entries);
    if (report->group_count > 0) {
        qsort(report->groups, report->group_count, sizeof *report->groups, commonest_first);
    }
    for (const MistakeGroup *group = report->groups; group < report->groups + report->group_count; group++) {
        buffer_printf(report->out, "%5zu  %s", group->count, group->mistake);
        buffer_add(report->out, buffer_span(&group->names));
        buffer_char(report->out, '\n');
    }
}

void text_end(Report *report) {
    if (report->options->config != NULL && report->options->rubric->audience == AUDIENCE_TEACHER) {
        buffer_text(report->out, "config: ");
        unicode_add_visible(report->out, span_of(report->options->config));
        buffer_char(report->out, '\n');
    }
    if (report->entries > 1) {
        write_class(report);
    }
    sizes_end(report);
    for (size_t i = 0; i < report->group_count; i++) {
        buffer_free(&report->groups[i].names);
    }
    free(report->groups);
}
