/* A student's report: the one thing to fix first, then the others in short, on one screen. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "fault_text.h"
#include "huger/base/memory.h"

enum { SCREEN_LINES = 24, LINE_COLUMNS = 80, MOST_PICTURE_ROWS = 9 };

static void write_briefly(const Writer *writer, const Cause *cause, bool with_hint) {
    const Fault *fault = cause->fault;
    const char *unit = fault->code == FAULT_WRONG_FORMAT ? "line" : "run";
    Buffer text = {0};
    buffer_text(&text, fault->mistake != NULL && fault->code < FAULT_PROGRAM_FAILED ? fault->mistake
                                                                                    : fault->message);
    buffer_printf(&text, cause->count > 1 ? " (%" PRIu64 " %ss)." : ".", cause->count, unit);
    if (with_hint && fault->hint != NULL) {
        buffer_printf(&text, " %s", fault->hint);
    }
    write_lead(writer, fault->line, INK_HIGHLIGHT, fault_is_doubt(fault) ? "unsure" : "also");
    write_sentences(writer, buffer_span(&text));
    buffer_free(&text);
}

/* Each try says less, until all fits. */
static void write_causes(Writer writer) {
    const Verdict *verdict = writer.verdict;
    const Cause *first = verdict->causes;
    const size_t start = writer.out->size;
    for (size_t cuts = 0;; cuts++) {
        const size_t hinted = verdict->cause_count - MIN(cuts - (cuts > 0), verdict->cause_count);
        const size_t shown =
            cuts <= verdict->cause_count ? verdict->cause_count : 2 * verdict->cause_count - cuts;
        writer.out->size = start;
        writer.picture_rows = cuts == 0 ? MOST_PICTURE_ROWS : MIN_PEGS;
        write_in_detail(
            &writer, first->fault,
            first->fault->code == FAULT_WRONG_FORMAT && first->fault->mistake != NULL ? first->count : 0);
        write_hint(&writer, first->fault);
        for (size_t i = 1; i < shown; i++) {
            write_briefly(&writer, &verdict->causes[i], i < hinted);
        }
        if (hinted < verdict->cause_count && verdict->cause_count > 1) {
            write_lead(&writer, 0, INK_HIGHLIGHT, "note");
            buffer_printf(writer.out, "%s left out; fix these, and check again\n",
                          shown < verdict->cause_count ? "more faults are" : "some hints are");
        }
        if ((shown <= 1 && cuts > 0) ||
            span_count(span_after(buffer_span(writer.out), start), '\n') < SCREEN_LINES) {
            return;
        }
    }
}

void write_for_student(Writer writer) {
    const Verdict *verdict = writer.verdict;
    writer.columns = LINE_COLUMNS;
    if (verdict->ok) {
        write_lead(&writer, 0, INK_SUCCESS, "ok");
        buffer_printf(writer.out, verdict->run_count == 1 ? "the run is right\n" : "all %zu runs are right\n",
                      verdict->run_count);
    } else {
        write_causes(writer);
    }
    if (verdict->unchecked == NULL) {
        write_score(&writer);
    }
}
