#include "fault_text.h"

#include "formats.h"
#include "huger/base/json.h"
#include "huger/base/unicode.h"
#include "huger/render/terminal/painter.h"
#include "score_words.h"

#include <inttypes.h>
#include <sys/param.h>

enum { PICTURE_COLUMNS = 100, BOARD_FOOT_ROWS = 2, LONGEST_ID = 200 };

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

void write_lead(const Writer *writer, uint64_t line, Ink ink, const char *tag) {
    buffer_printf(writer->out,
                  line == 0                     ? "%s: "
                  : writer->verdict->of_program ? "%s: output line %" PRIu64 ": "
                                                : "%s:%" PRIu64 ": ",
                  writer->label, line);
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
    const Painter painter = {writer->verdict->names,
                             &visuals,
                             writer->options->depth,
                             {writer->columns > 0 ? writer->columns : PICTURE_COLUMNS, writer->picture_rows},
                             true,
                             "\n"};
    const Scene scene = {fault->board, .has_refused = fault->has_move, .refused = fault->move};
    if (fault->picture == NULL || fault->code >= FAULT_PROGRAM_FAILED) {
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

void write_difference(const Writer *writer, const Fault *fault) {
    write_field(writer, "expected:", fault->expected);
    write_field(writer, "got:", fault->got);
    if (fault->code == FAULT_WRONG_FORMAT) {
        buffer_printf(writer->out, "%*s^\n", (int)(INDENT + strlen("expected: ") + fault->column), "");
    }
}

void write_sentences(const Writer *writer, Span text) {
    Buffer *out = writer->out;
    const char *newline = out->size > 0 ? memrchr(out->data, '\n', out->size) : NULL;
    size_t used =
        unicode_width(span_after(buffer_span(out), newline == NULL ? 0 : (size_t)(newline + 1 - out->data)));
    while (text.size > 0) {
        buffer_add(out,
                   take_words(&text, writer->columns == 0 ? SIZE_MAX
                                                          : writer->columns - MIN(used, writer->columns)));
        used = INDENT;
        buffer_printf(out, "\n%*s", text.size > 0 ? INDENT : 0, "");
    }
}

static void add_for_student(Buffer *out, const Verdict *verdict, const Fault *fault, uint64_t count) {
    Buffer place = {0};
    add_fault_place(&place, verdict, fault);
    if (count > 0) {
        buffer_printf(out, "%s, on %" PRIu64 " line%s.", fault->mistake, count, plural(count));
    } else {
        unicode_add_visible(out, span_of(fault->message));
        buffer_char(out, '.');
    }
    if (place.size > 0) {
        buffer_printf(out, " (%s.)", buffer_string(&place));
    }
    buffer_free(&place);
}

static void write_counted(const Writer *writer, const Fault *fault, bool required, uint64_t count) {
    if (fault_is_doubt(fault)) {
        write_lead(writer, fault->line, INK_HIGHLIGHT, "unsure");
    } else {
        write_lead(writer, fault->line, required ? INK_ERROR : INK_HIGHLIGHT, required ? "error" : "note");
    }
    Buffer text = {0};
    if (writer->options->rubric->audience == AUDIENCE_STUDENT) {
        add_for_student(&text, writer->verdict, fault, count);
    } else {
        if (count > 0) {
            buffer_printf(&text, "%s, on %" PRIu64 " line%s; ", fault->mistake, count, plural(count));
        }
        feedback_write_fault(&text, fault);
    }
    write_sentences(writer, buffer_span(&text));
    buffer_free(&text);
}

void write_heading(const Writer *writer, const Fault *fault, bool required) {
    write_counted(writer, fault, required, 0);
}

void write_hint(const Writer *writer, const Fault *fault) {
    if (fault->hint != NULL) {
        buffer_printf(writer->out, "%*s", INDENT, "");
        write_tag(writer, INK_HIGHLIGHT, "hint");
        write_sentences(writer, span_of(fault->hint));
    }
}

static void write_quoted_lines(Buffer *out, const char *name, const char *lines) {
    const int name_columns = *name != '\0' ? (int)strlen("last lines: ") : 0;
    for (Span rest = span_of(lines != NULL ? lines : ""); rest.size > 0; name = "") {
        const Span line = span_cut(&rest, '\n');
        buffer_printf(out, "%*s%-*s| %.*s\n", INDENT, "", name_columns, name, (int)line.size, line.data);
    }
}

static void write_execution(Buffer *out, const Execution *execution) {
    write_quoted_lines(out, execution->is_call ? "call:" : "command:", execution->command);
    write_quoted_lines(out, "input:", execution->input);
    write_quoted_lines(out, "last lines:", execution->last_lines);
}

void write_in_detail(const Writer *writer, const Fault *fault, uint64_t count) {
    write_counted(writer, fault, true, count);
    if (fault->code >= FAULT_PROGRAM_FAILED) {
        write_quoted_lines(writer->out, "", fault->picture);
    }
    if (fault->execution != NULL) {
        write_execution(writer->out, fault->execution);
    }
    if (fault->quote != NULL) {
        buffer_printf(writer->out, "%*s%" PRIu64 " | %s\n", INDENT, "", fault->line, fault->quote);
    }
    if (fault->has_board) {
        write_picture(writer, fault);
    }
    write_difference(writer, fault);
}

/* A transcript passes or fails. A person has a score. */
static void write_standing(const Writer *writer) {
    const Verdict *verdict = writer->verdict;
    const bool is_of_a_person = verdict->of_program || writer->options->rubric->audience == AUDIENCE_STUDENT;
    if (verdict->doubt != NULL && (verdict->of_program || verdict_is_unsure(verdict))) {
        write_lead(writer, 0, INK_HIGHLIGHT, verdict->of_program ? "held for review" : "unsure");
    } else if (!is_of_a_person) {
        write_lead(writer, 0, verdict->ok ? INK_SUCCESS : INK_ERROR, verdict->ok ? "passed" : "failed");
    } else if (verdict_has_full_marks(verdict)) {
        write_lead(writer, 0, INK_SUCCESS, "full marks");
    } else {
        write_lead(writer, 0, INK_HIGHLIGHT, "score");
    }
}

void write_score(const Writer *writer) {
    const Verdict *verdict = writer->verdict;
    if (verdict->note != NULL) {
        write_lead(writer, 0, INK_HIGHLIGHT, "note");
        write_sentences(writer, span_of(verdict->note));
    }
    write_standing(writer);
    buffer_printf(writer->out, "%s%.10g of %.10g points", verdict->doubt != NULL ? "at least " : "",
                  verdict->score, verdict->max_score);
    const char *lead = " (";
    if (writer->options->rubric->audience == AUDIENCE_STUDENT) {
        buffer_char(writer->out, '\n');
        return;
    }
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        if (aspects_have(writer->options->rubric->required, aspect)) {
            buffer_printf(writer->out, "%s%s %s", lead, ASPECT_NAMES[aspect],
                          outcome_name(verdict->outcomes[aspect]));
            lead = ", ";
        }
    }
    buffer_text(writer->out, *lead == ',' ? ")\n" : "\n");
}

char *entry_label(const Entry *entry) {
    Buffer label = {0};
    if (entry->id.data != NULL && !span_is(entry->id, "null")) {
        (json_is(entry->id, "\"") ? json_add_unescaped : json_add_verbatim)(&label, entry->id);
        char *excerpt = unicode_excerpt(buffer_span(&label), LONGEST_ID);
        buffer_free(&label);
        return excerpt;
    }
    unicode_add_visible(&label, span_of(entry->file));
    if (entry->record > 0) {
        buffer_printf(&label, "[%" PRIu64 "]", entry->record);
    }
    return buffer_take(&label);
}
