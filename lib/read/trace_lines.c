/* One line of a trace, the general way. */
#include "reader_state.h"
#include "tokens.h"

static uint8_t peg_numbered(Span text) {
    uint64_t number = 0;
    return span_to_number(text, &number) && number < MAX_PEGS ? (uint8_t)number : PEG_NONE;
}

static Event *skip(Reader *reader, const Part *part) {
    return reader_emit(reader, EVENT_CHATTER, part, span_end(part->text));
}

Event *read_trace_line(Reader *reader, Part *part) {
    Event *landmark = read_landmark(reader, part);
    if (landmark != NULL) {
        return landmark;
    }
    Span comment = skip_blanks(part->text, false);
    if (span_is(span_trim(comment), TRACE_END)) {
        reader->at.in_trace = false;
        return reader_emit(reader, EVENT_TRACE_END, part, span_end(part->text));
    }
    const bool has_comment = span_count(comment, '#') > 0;
    const Span line = span_trim(span_cut(&comment, '#'));
    if (reader->at.in_comment || line.size == 0) {
        reader->at.in_comment = !part->whole && (reader->at.in_comment || has_comment);
        return skip(reader, part);
    }
    Span fields[3];
    const bool three = trace_split_move(line, fields);
    if (!reader->at.in_trace && !(three && span_is_digits(fields[1]) && span_is_digits(fields[2]))) {
        return skip(reader, part);
    }
    if ((!part->whole && !has_comment) ||
        (three && (fields[0].size > MAX_NAME_BYTES || fields[1].size > MAX_NAME_BYTES ||
                   fields[2].size > MAX_NAME_BYTES))) {
        return reader_emit_trouble(reader, EVENT_OVER_LIMIT, part, OVERLONG_NAME);
    }
    if (!three) {
        return reader_emit_trouble(reader, EVENT_UNREADABLE, part,
                                   "a line of a trace is DISK FROM TO, or starts with #");
    }
    reader->at.in_comment = !part->whole;
    const Move move = {default_disk_named(reader->reading.puzzle, fields[0]), peg_numbered(fields[1]),
                       peg_numbered(fields[2]), 0};
    return reader_emit_move(reader, part, part->text, move,
                            (Fields){.disk = fields[0], .from = fields[1], .to = fields[2]});
}
