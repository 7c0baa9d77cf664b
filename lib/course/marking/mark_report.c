#include "huger/course/marking/mark_report.h"

#include <inttypes.h>

#include "huger/base/json.h"

static void add_reason_for_review(Buffer *out, const Fault *doubt) {
    if (doubt == NULL) {
        buffer_text(out, "null");
        return;
    }
    Buffer reason = {0};
    if (doubt->line > 0) {
        buffer_printf(&reason, "output line %" PRIu64 ": ", doubt->line);
    }
    buffer_text(&reason, doubt->message);
    json_add_string(out, buffer_span(&reason));
    buffer_free(&reason);
}

void mark_report(Buffer *out, const ReportOptions *options, const Student *student, const Mark *mark) {
    Buffer members = {0};
    buffer_text(&members, "\"student\":");
    json_add_string(&members, span_of(student->name));
    buffer_text(&members, ",\"id\":");
    json_add_string(&members, span_of(student->id));
    buffer_printf(&members, ",\"late\":%s,\"status\":\"%s\",\"tests_passed\":%u,\"review\":",
                  student->late ? "true" : "false", STATUS_NAMES[mark->status], mark->verdict.tests_passed);
    add_reason_for_review(&members, mark->verdict.doubt);
    buffer_text(&members, ",\"toolchain\":");
    if (mark->toolchain != NULL && *mark->toolchain != '\0') {
        json_add_string(&members, span_of(mark->toolchain));
    } else {
        buffer_text(&members, "null");
    }
    buffer_char(&members, ',');

    Report *report = report_new(options, out);
    report_add(report, &(Entry){student->name, .verdict = &mark->verdict, .members = buffer_string(&members),
                                .sources = {mark->files.files, mark->source_count}});
    report_close(report);
    buffer_free(&members);
}
