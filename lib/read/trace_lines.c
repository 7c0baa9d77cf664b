#include "trace_lines.h"

#include "text_lines.h"

static uint8_t peg_numbered(Span text) {
    uint64_t number = 0;
    return span_to_number(text, &number) && number < MAX_PEGS ? (uint8_t)number : PEG_NONE;
}

static bool split_move(Span text, Fields *fields) {
    Span words[3];
    if (!trace_split_move(text, words)) {
        return false;
    }
    *fields = (Fields){.disk = words[0], .from = words[1], .to = words[2]};
    return true;
}

static void emit_move(Line *line, const Fields *fields) {
    ParsedEvent *parsed = line_emit(line, EVENT_MOVES, span_end(line->part.text));
    parsed->move = (Move){.disk = default_disk_named(line->reading->naming.puzzle, fields->disk),
                          .from = peg_numbered(fields->from),
                          .to = peg_numbered(fields->to)};
    parsed->event.moves.fields = *fields;
}

void trace_line_read(Line *line) {
    ParserState *state = &line->parser->state;
    const Part part = line->part;
    const char *end = span_end(part.text);
    if (span_is(span_trim(part.text), TRACE_END)) {
        state->in_trace = false;
        line_emit(line, EVENT_TRACE_END, end);
        return;
    }
    const bool has_comment = span_count(part.text, '#') > 0;
    Span rest = part.text;
    const Span text = span_trim(span_cut(&rest, '#'));
    if (state->in_comment || text.size == 0) {
        state->in_comment = !part.ends_line && (state->in_comment || has_comment);
        line_emit(line, EVENT_TEXT, end);
        return;
    }
    Fields fields = {0};
    const bool has_three_fields = split_move(text, &fields);
    const bool looks_like_move = span_is_digits(fields.from) && span_is_digits(fields.to);
    const bool line_is_too_long = !part.ends_line && !has_comment;
    if (!state->in_trace && !looks_like_move) {
        text_line_read(line, end);
        line_last_event(line)->note.count_count = 0; /* A trace has its count in its header. */
    } else if (line_is_too_long ||
               MAX(fields.disk.size, MAX(fields.from.size, fields.to.size)) > MAX_NAME_BYTES) {
        line_refuse(line, EVENT_OVER_LIMIT, OVERLONG_NAME);
    } else if (!has_three_fields) {
        line_refuse(line, EVENT_UNREADABLE, "a line of a trace is DISK FROM TO, or starts with #");
    } else {
        state->in_comment = !part.ends_line;
        emit_move(line, &fields);
    }
}
