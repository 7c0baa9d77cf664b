#include "trace_lines.h"

static uint8_t peg_numbered(Span text) {
    uint64_t number = 0;
    return span_to_number(text, &number) && number < MAX_PEGS ? (uint8_t)number : PEG_NONE;
}

void trace_line_read(Line *line) {
    ParserState *state = &line->parser->state;
    const Part part = line->part;
    const char *end = span_end(part.text);
    Span comment = part.text;
    if (span_is(span_trim(comment), TRACE_END)) {
        state->in_trace = false;
        line_emit(line, EVENT_TRACE_END, end);
        return;
    }
    const bool has_comment = span_count(comment, '#') > 0;
    const Span text = span_trim(span_cut(&comment, '#'));
    Span fields[3];
    const bool three = trace_split_move(text, fields);
    if (state->in_comment || text.size == 0) {
        state->in_comment = !part.whole && (state->in_comment || has_comment);
        line_emit(line, EVENT_TEXT, end);
    } else if (!state->in_trace && !(three && span_is_digits(fields[1]) && span_is_digits(fields[2]))) {
        line_account(line, end);
        line->parser->events[line->parser->count - 1].total = (Total){0}; /* the header has the total */
    } else if ((!part.whole && !has_comment) ||
               (three && MAX(fields[0].size, MAX(fields[1].size, fields[2].size)) > MAX_NAME_BYTES)) {
        line_refuse(line, EVENT_OVER_LIMIT, OVERLONG_NAME);
    } else if (!three) {
        line_refuse(line, EVENT_UNREADABLE, "a line of a trace is DISK FROM TO, or starts with #");
    } else {
        state->in_comment = !part.whole;
        Event *event = line_emit(line, EVENT_MOVES, end);
        event->remark.move = (Move){default_disk_named(line->reading->naming.puzzle, fields[0]),
                                    peg_numbered(fields[1]), peg_numbered(fields[2]), 0};
        event->fields = (Fields){.disk = fields[0], .from = fields[1], .to = fields[2]};
    }
}
