/* A student's report: the one thing to fix first, then the others in short, on one screen. */
#include <inttypes.h>
#include <stdlib.h>

#include "fault_text.h"
#include "huger/base/memory.h"

enum { SCREEN_LINES = 24, LINE_COLUMNS = 80, MOST_PICTURE_ROWS = 9, LEAST_PICTURE_ROWS = 3 };

static void write_briefly(const Writer *writer, const Cause *cause, bool with_hint) {
    const Fault *fault = cause->fault;
    const char *unit = fault->code == FAULT_WRONG_FORMAT ? "line" : "game";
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

/* How much a report says. */
typedef struct {
    size_t picture_rows;
    size_t hinted; /* how many causes have their hints */
    size_t shown;
} Detail;

static void write_causes_in(Writer writer, Detail detail) {
    const Verdict *verdict = writer.verdict;
    const Cause *first = verdict->causes;
    const bool is_named_flaw = first->fault->code == FAULT_WRONG_FORMAT && first->fault->mistake != NULL;
    writer.picture_rows = detail.picture_rows;
    write_in_detail(&writer, first->fault, is_named_flaw ? first->count : 0);
    write_hint(&writer, first->fault);
    for (size_t i = 1; i < detail.shown; i++) {
        write_briefly(&writer, &verdict->causes[i], i < detail.hinted);
    }
    if (detail.hinted < verdict->cause_count) {
        write_lead(&writer, 0, INK_HIGHLIGHT, "note");
        buffer_printf(writer.out, "%s left out; fix these, and check again\n",
                      detail.shown < verdict->cause_count ? "more faults are" : "some hints are");
    }
}

/* First the picture gets smaller, then the last hints go, and then the last causes. False at the least. */
static bool say_less(Detail *detail) {
    if (detail->picture_rows > LEAST_PICTURE_ROWS) {
        detail->picture_rows = LEAST_PICTURE_ROWS;
    } else if (detail->hinted > 1) {
        detail->hinted--;
    } else if (detail->shown > 1) {
        detail->shown--;
    } else {
        return false;
    }
    return true;
}

static void write_causes(Writer writer) {
    const size_t start = writer.out->size;
    Detail detail = {MOST_PICTURE_ROWS, writer.verdict->cause_count, writer.verdict->cause_count};
    do {
        writer.out->size = start;
        write_causes_in(writer, detail);
    } while (span_count(span_after(buffer_span(writer.out), start), '\n') >= SCREEN_LINES &&
             say_less(&detail));
}

void write_for_student(Writer writer) {
    const Verdict *verdict = writer.verdict;
    writer.columns = LINE_COLUMNS;
    if (verdict->ok) {
        write_lead(&writer, 0, INK_SUCCESS, "ok");
        buffer_printf(writer.out,
                      verdict->run_count == 1 ? "the game is right\n" : "all %zu games are right\n",
                      verdict->run_count);
    } else {
        write_causes(writer);
    }
    if (verdict->unchecked == NULL) {
        write_score(&writer);
    }
}
