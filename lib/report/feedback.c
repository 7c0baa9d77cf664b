/* One file's verdict, as a compiler would put it. Its length does not depend on the trace's. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "formats.h"
#include "huger/base/unicode.h"
#include "huger/draw/painter.h"
#include "huger/text/transcript.h"

enum {
    RUNS_IN_DETAIL = 3,
    RUNS_LISTED = 40,
    FAILURES_LISTED = 20,
    PICTURE_COLUMNS = 100,
    PICTURE_ROWS = 16,
    BOARD_FOOT_ROWS = 2,
    INDENT = 4
};

typedef struct {
    Buffer *out;
    const ReportOptions *options;
    const Verdict *verdict;
    const char *label;
    size_t failures; /* runs that have been shown failing */
} Writer;

void feedback_write_fault(Buffer *out, const Fault *fault) {
    if (fault->run > 0) {
        buffer_printf(out, "run %" PRIu64 "%s", fault->run, fault_has_step(fault) ? ", " : ": ");
    }
    if (fault_has_step(fault)) {
        buffer_printf(out, "step %" PRIu64 ": ", fault->step);
    }
    unicode_add_visible(out, span_of(fault->message));
    buffer_printf(out, " [%s]", fault_name(fault->code));
}

static void write_tag(const Writer *writer, Ink ink, const char *tag) {
    const ReportOptions *options = writer->options;
    rgb_add_escape(writer->out, options->visuals->inks[ink], false, options->depth);
    buffer_printf(writer->out, options->depth == DEPTH_NONE ? "%s: " : "\x1b[1m%s:\x1b[0m ", tag);
}

static void start_line(const Writer *writer, uint64_t line, Ink ink, const char *tag) {
    buffer_printf(writer->out, line > 0 ? "%s:%" PRIu64 ": " : "%s: ", writer->label, line);
    write_tag(writer, ink, tag);
}

static void write_field(const Writer *writer, const char *name, const char *text) {
    if (text != NULL) {
        buffer_printf(writer->out, "%*s%-10s", INDENT, "", name);
        unicode_add_visible(writer->out, span_of(text));
        buffer_char(writer->out, '\n');
    }
}

/* The student's frame on the left, standing on the same ground as the board. */
static void write_side_by_side(Buffer *out, Span frame, Span board, const char *heading) {
    size_t margin = SIZE_MAX;
    size_t width = 0;
    for (Span rest = frame; rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        margin = MIN(margin, (size_t)(span_trim(line).data - line.data));
        width = MAX(width, unicode_width(line));
    }
    width = MAX(width - MIN(margin, width), strlen("your picture:"));
    const bool beside = width <= PICTURE_COLUMNS / 2;
    size_t frame_rows = span_count(frame, '\n') + BOARD_FOOT_ROWS;
    size_t board_rows = span_count(board, '\n');
    buffer_printf(out, "%*s%-*s%*s%s\n", INDENT, "", beside ? (int)width : 0,
                  "your picture:", beside ? INDENT : 0, "", beside ? heading : "");
    while (frame.size > 0 || (beside && board.size > 0)) {
        const bool left = !beside || frame_rows >= board_rows;
        const bool right = beside && board_rows >= frame_rows;
        const Span line = span_after(left ? span_cut(&frame, '\n') : span_of(""), margin);
        buffer_printf(out, "%*s%.*s%*s", INDENT, "", (int)line.size, line.data,
                      right ? (int)(width - unicode_width(line)) : 0, "");
        buffer_add(out, right ? span_cut(&board, '\n') : span_of(""));
        buffer_char(out, '\n');
        frame_rows -= left;
        board_rows -= right;
    }
    if (!beside) {
        buffer_printf(out, "%*s%s\n%.*s", INDENT, "", heading, (int)board.size, board.data);
    }
}

static void write_picture(const Writer *writer, const Fault *fault) {
    Visuals visuals = *writer->options->visuals;
    visuals.offset = INDENT;
    const Painter painter = {writer->verdict->names,          &visuals, writer->options->depth,
                             {PICTURE_COLUMNS, PICTURE_ROWS}, true,     "\n"};
    const Scene scene = {fault->board, .has_refused = fault->has_move, .refused = fault->move};
    if (fault->picture == NULL) {
        painter_paint(&painter, &scene, writer->out);
        return;
    }
    Buffer board = {0};
    painter_paint(&painter, &scene, &board);
    write_side_by_side(writer->out, span_of(fault->picture), buffer_span(&board),
                       fault->has_move || fault->board_is_earlier ? "the board before it:"
                                                                  : "the board expected:");
    buffer_free(&board);
}

static void write_difference(const Writer *writer, const Fault *fault) {
    write_field(writer, "expected:", fault->expected);
    write_field(writer, "got:", fault->got);
    if (fault->code == FAULT_WRONG_FORMAT) {
        buffer_printf(writer->out, "%*s^\n", (int)(INDENT + strlen("expected: ") + fault->column), "");
    }
}

static void write_heading(const Writer *writer, const Fault *fault, bool required) {
    start_line(writer, fault->line, required ? INK_ERROR : INK_HIGHLIGHT, required ? "error" : "note");
    feedback_write_fault(writer->out, fault);
    buffer_char(writer->out, '\n');
}

static void write_in_detail(const Writer *writer, const Fault *fault) {
    write_heading(writer, fault, true);
    if (fault->quote != NULL) {
        buffer_printf(writer->out, "%*s%" PRIu64 " | %s\n", INDENT, "", fault->line, fault->quote);
    }
    if (fault->has_board) {
        write_picture(writer, fault);
    }
    write_difference(writer, fault);
    if (fault->hint != NULL) {
        buffer_printf(writer->out, "%*s", INDENT, "");
        write_tag(writer, INK_HIGHLIGHT, "hint");
        buffer_printf(writer->out, "%s\n", fault->hint);
    }
}

/* The recursion is known to waste moves, and only a transcript could have had the assignment's format. */
static Aspects worth_noting(const RunVerdict *run) {
    Aspects aspects = 1U << ASPECT_ALGORITHM;
    aspects |= run->follows_algorithm ? 0 : 1U << ASPECT_OPTIMAL;
    return aspects | (run->bannered ? 1U << ASPECT_FORMAT : 0);
}

static void write_assumptions(Buffer *out, const RunVerdict *run) {
    for (size_t i = 0; i < run->assumed_count; i++) {
        buffer_text(out, i == 0 ? "assumed: " : "; ");
        unicode_add_visible(out, span_of(run->assumed[i]));
    }
}

static void write_failing_run(Writer *writer, const RunVerdict *run, Aspects binding) {
    const Fault *first = fault_earliest(run->faults, binding);
    if (writer->failures++ >= RUNS_IN_DETAIL) {
        write_heading(writer, first, true);
        return;
    }
    write_in_detail(writer, first);
    /* At the wrong size everything else is wrong too, which tells the student nothing. */
    Aspects left = first->code == FAULT_WRONG_SIZE
                       ? 0
                       : (binding | worth_noting(run)) & ~(1U << fault_aspect(first->code));
    for (const Fault *fault; (fault = fault_earliest(run->faults, left)) != NULL;
         left &= ~(1U << fault_aspect(fault->code))) {
        const bool required = aspects_have(binding, fault_aspect(fault->code));
        if (required || fault->code != FAULT_WRONG_FORMAT) {
            write_heading(writer, fault, required);
        }
        if (required && (fault->code == FAULT_WRONG_FORMAT || fault->code == FAULT_WRONG_STATE)) {
            write_difference(writer, fault);
        }
    }
    if (run->assumed_count > 0) {
        buffer_printf(writer->out, "%s: run %" PRIu64 " ", writer->label, first->run);
        write_assumptions(writer->out, run);
        buffer_char(writer->out, '\n');
    }
}

static void write_passing_run(const Writer *writer, const RunVerdict *run, size_t number) {
    Buffer *out = writer->out;
    start_line(writer, 0, INK_SUCCESS, "ok");
    buffer_printf(out, "run %zu (%s, %u %s) %s %" PRIu64 " %smove%s", number, PUZZLE_NAMES[run->game.puzzle],
                  run->game.size, puzzle_unit(run->game.puzzle, run->game.size),
                  run->solved ? "solved in" : "makes", run->moves, run->solved ? "" : "legal ",
                  plural(run->moves));
    buffer_text(out, run->outcomes[ASPECT_ALGORITHM] == OUTCOME_PASS ? ", by the algorithm" : "");
    if (run->outcomes[ASPECT_OPTIMAL] == OUTCOME_PASS) {
        buffer_text(out, run->game.pegs > MIN_PEGS + 1 ? ", the fewest known"
                         : run->solved                 ? ", the fewest possible"
                                                       : ", none wasted");
    }
    Aspects left = worth_noting(run) | USUAL_ASPECTS;
    for (const Fault *fault; (fault = fault_earliest(run->faults, left)) != NULL;
         left &= ~(1U << fault_aspect(fault->code))) {
        buffer_printf(out, "; %s at step %" PRIu64 ", line %" PRIu64, fault_name(fault->code), fault->step,
                      fault->line);
        if (fault->code == FAULT_NOT_OPTIMAL || fault->code == FAULT_NOT_ALGORITHM) {
            buffer_text(out, " (");
            unicode_add_visible(out, span_of(fault->message));
            buffer_char(out, ')');
        }
    }
    buffer_text(out, run->assumed_count > 0 ? "; " : "");
    write_assumptions(out, run);
    buffer_char(out, '\n');
}

static void write_runs(Writer *writer) {
    const Verdict *verdict = writer->verdict;
    size_t unlisted = 0;
    size_t unlisted_failures = 0;
    for (size_t i = 0; i < verdict->run_count; i++) {
        const RunVerdict *run = &verdict->runs[i];
        const Aspects binding = verdict_binding(run, writer->options->rubric->required);
        const bool fails = fault_earliest(run->faults, binding) != NULL;
        const bool ends_replay = run->stopped && i + 1 == verdict->run_count;
        if (fails && (writer->failures < FAILURES_LISTED || ends_replay)) {
            write_failing_run(writer, run, binding);
        } else if (!fails && i < RUNS_LISTED) {
            write_passing_run(writer, run, i + 1);
        } else {
            unlisted++;
            unlisted_failures += fails;
        }
    }
    if (unlisted > 0) {
        buffer_printf(writer->out, "%s: %zu more run%s not listed: %zu ok, %zu failing\n", writer->label,
                      unlisted, plural(unlisted), unlisted - unlisted_failures, unlisted_failures);
    }
}

static void write_score(const Writer *writer) {
    const Verdict *verdict = writer->verdict;
    start_line(writer, 0, verdict->ok ? INK_SUCCESS : INK_ERROR, verdict->ok ? "passed" : "failed");
    buffer_printf(writer->out, "%.10g of %.10g points", verdict->score, verdict->max_score);
    const char *lead = " (";
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        if (aspects_have(writer->options->rubric->required, aspect) ||
            rubric_points(writer->options->rubric, aspect) > 0) {
            buffer_printf(writer->out, "%s%s %s", lead, ASPECT_NAMES[aspect],
                          outcome_name(verdict->outcomes[aspect]));
            lead = ", ";
        }
    }
    buffer_text(writer->out, *lead == ',' ? ")\n" : "\n");
}

void feedback_write(Buffer *out, const ReportOptions *options, const Entry *entry) {
    const Verdict *verdict = entry->verdict;
    char *label = entry_label(entry);
    Writer writer = {out, options, verdict, label, 0};
    write_runs(&writer);
    if (verdict->unchecked != NULL) {
        write_heading(&writer, verdict->unchecked, true);
    } else if (verdict->missing != NULL && aspects_have(options->rubric->required, ASPECT_RUNS)) {
        write_in_detail(&writer, verdict->missing);
    } else if (verdict->missing != NULL) {
        write_heading(&writer, verdict->missing, false);
    }
    if (verdict->unchecked == NULL && (verdict->learned || verdict->skipped_lines > 0)) {
        buffer_printf(out, "%s: read as %s; %" PRIu64 " line%s skipped\n", label, verdict->reading,
                      verdict->skipped_lines, plural(verdict->skipped_lines));
    }
    if (verdict->unchecked == NULL && (!verdict->ok || options->rubric->has_points)) {
        write_score(&writer);
    }
    free(label);
}
