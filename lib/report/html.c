/* A page: each entry's feedback, with a player opened at its fault. */
#include <stdlib.h>

#include "formats.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/read/pictures/screen.h"
#include "huger/render/web/page.h"

/* Escape codes are followed, so that a drawn row looks as it did. */
static void add_printable(Buffer *out, Span text) {
    Screen *screen = screen_new(false);
    Buffer row = {0};
    while (text.size > 0) {
        Span line = span_cut(&text, '\n');
        row.size = 0;
        for (Span piece; memchr(line.data, 0x1b, line.size) != NULL || (line.size > 0 && row.size > 0);
             line = span_after(line, piece.size)) {
            piece = screen_piece(line, false);
            strip_add_text(&row, screen_is_jump(piece, false) ? (Strip){0} : screen_show_line(screen, piece));
        }
        buffer_add(&row, line);
        for (Span rest = buffer_span(&row); rest.size > 0;) {
            unicode_add_visible(out, span_cut(&rest, '\t'));
            buffer_text(out, rest.size > 0 ? "\t" : "");
        }
        buffer_text(out, text.size > 0 ? "\n" : "");
    }
    buffer_free(&row);
    screen_free(screen);
}

static WholeRun whole_run_of(const RunVerdict *run, const Verdict *verdict, Aspects required) {
    const RunRecording *recording = run->recording;
    const uint64_t before = run->first_step > 0 ? run->first_step - 1 : 0;
    const size_t count = recording->moves.size / sizeof(Move);
    const bool whole = recording->done + count == run->moves;
    return (WholeRun){{recording->start, .done = before + recording->done,
                       .last_step = count_of(before + run->moves), .names = verdict->names},
                      ending_of(fault_earliest(run->faults, verdict_binding(run, required)),
                                whole ? run->faults[ASPECT_RULES] : NULL, whole && run->solved, before),
                      recording->lineage,
                      (const Move *)buffer_span(&recording->moves).data,
                      count,
                      (const uint64_t *)recording->lines.data};
}

static void add_player(Buffer *out, const ReportOptions *options, const Verdict *verdict) {
    WholeRun *runs = memory_zeroed(verdict->run_count + 1, sizeof *runs);
    size_t count = 0;
    PlayerOpening opening = {.at_fault = true,
                             .shows_calls = verdict->fault != NULL && verdict->fault->has_move,
                             .first_line = verdict->printed.first_line,
                             .fault_line = verdict->fault != NULL ? verdict->fault->line : 0};
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        if (run->recording != NULL) {
            runs[count++] = whole_run_of(run, verdict, options->rubric->required);
        }
    }
    Buffer text = {0};
    add_printable(&text, buffer_span(&verdict->printed.text));
    opening.text = buffer_span(&text);
    Solver *solver = solver_new();
    if (count > 0) {
        page_add_player(out, &(Stage){.visuals = options->visuals, .solver = solver}, runs, count, opening);
    }
    solver_free(solver);
    buffer_free(&text);
    free(runs);
}

void html_begin(Report *report) {
    page_begin(report->out, "Feedback", report->options->visuals);
}

void html_add(Report *report, const Entry *entry) {
    Buffer *out = report->out;
    const Verdict *verdict = entry->verdict;
    char *label = entry_label(entry);
    page_add_element(out, "h1", "", span_of(label));
    free(label);
    buffer_printf(out, "<p><b class=\"%s</b>: %.10g of %.10g points</p>\n",
                  verdict->ok                                     ? "good\">Passed"
                  : verdict->doubt != NULL && verdict->of_program ? "\">Held for review"
                  : verdict_is_unsure(verdict)                    ? "\">Unsure"
                                                                  : "bad\">Not passed",
                  verdict->score, verdict->max_score);
    Buffer text = {0};
    const Fault *first = verdict->ok ? NULL : verdict->causes->fault;
    if (first != NULL) {
        feedback_write_fault(&text, first);
        page_add_element(out, "p", "", buffer_span(&text));
    }
    if (first != NULL && first->code >= FAULT_PROGRAM_FAILED && first->picture != NULL) {
        page_add_element(out, "pre", "tabindex=\"0\"", span_of(first->picture));
    }
    if (first != NULL && first->hint != NULL) {
        page_add_element(out, "p", "class=\"advice\"", span_of(first->hint));
    }
    add_player(out, report->options, verdict);
    ReportOptions plain = *report->options;
    plain.depth = DEPTH_NONE;
    text.size = 0;
    feedback_write(&text, &plain, entry);
    buffer_text(out, "<h2>The full report</h2>\n");
    page_add_element(out, "pre", "tabindex=\"0\"", buffer_span(&text));
    buffer_free(&text);
}

void html_end(Report *report) {
    page_end(report->out);
}
