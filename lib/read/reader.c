#include "reader_state.h"

#include "cells.h"
#include "huger/memory.h"
#include "landmarks.h"
#include "tokens.h"
#include "window.h"

#include <stdlib.h>

enum { LONGEST_QUOTED_LINE = 400 };

Reader *reader_new(void) {
    Reader *reader = memory_zeroed(1, sizeof *reader);
    fast_trace_prepare(&reader->trace_table);
    return reader;
}

void reader_free(Reader *reader) {
    buffer_free(&reader->why);
    free(reader->kept_reading);
    free(reader);
}

static void settle_here(Reader *reader) {
    fast_lines_clear(&reader->memo);
    if (!settle(reader->source, reader->options, &reader->reading, &reader->list)) {
        reader->trouble = "an answer with moves = [...] lists in it may be 64 MiB long at most";
    } else if (reader->reading.last_list) {
        reader->at.line += reader->list.lines_before;
        reader->at.mid_line = true;
    }
}

void reader_start(Reader *reader, Source *source, const ReadOptions *options) {
    reader->source = source;
    reader->options = options;
    reader->trouble = NULL;
    reader->at = (Progress){.line = 1};
    settle_here(reader);
}

const Reading *reader_reading(const Reader *reader) {
    return &reader->reading;
}

const ReaderNotes *reader_notes(const Reader *reader) {
    return &reader->at.notes;
}

void reader_keep(Reader *reader) {
    source_keep(reader->source);
    reader->kept = reader->at;
    reader->kept.offset = source_offset(reader->source);
    free(reader->kept_reading);
    reader->kept_reading = memory_copy(&reader->reading, sizeof reader->reading);
}

void reader_rewind(Reader *reader) {
    source_seek(reader->source, reader->kept.offset);
    reader->at = reader->kept;
    reader->reading = *reader->kept_reading;
    fast_lines_clear(&reader->memo);
}

void reader_note_headway(Reader *reader) {
    reader->at.skipped_bytes = 0;
}

void reader_store_cell(const Reader *reader, Cell cell, State *state) {
    cells_store(cell, reader->reading.states.zero_is_empty, state);
}

static Event *start_event(Reader *reader, EventKind kind, Span raw) {
    Event *event = &reader->event;
    event->kind = kind;
    event->line = reader->at.line;
    event->quote = event->raw = raw;
    event->moves = reader->moves;
    event->move_count = 0;
    event->fields = (Fields){0};
    source_consume(reader->source, raw.size);
    return event;
}

Event *reader_emit(Reader *reader, EventKind kind, const Part *part, const char *end) {
    if (end <= span_end(part->text)) {
        const Span rest = span_between(end, span_end(part->text));
        const bool idle = rest.size < LONGEST_QUOTED_LINE && !has_substance(rest) &&
                          span_count(rest, '{') + span_count(rest, '[') + span_count(rest, '(') == 0;
        end = rest.size == 0 || (part->whole && idle) ? span_end(part->raw) : end;
    }
    Event *event = start_event(reader, kind, span_between(part->raw.data, end));
    event->quote = part->text;
    reader->at.line += span_count(event->raw, '\n');
    reader->at.skipped_bytes += event->raw.size;
    reader->at.notes.ends_mid_line = reader->at.mid_line = event->raw.size == 0 || end[-1] != '\n';
    reader->at.next_peg = kind == EVENT_CELLS || kind == EVENT_CHATTER ? reader->at.next_peg : 0;
    return event;
}

Event *reader_emit_trouble(Reader *reader, EventKind kind, const Part *part, const char *why) {
    Event *event = reader_emit(reader, kind, part, span_end(part->text));
    event->why = why;
    reader->at.stopped = kind != EVENT_UNREADABLE;
    return event;
}

Event *reader_emit_move(Reader *reader, const Part *part, Span text, Move move, Fields fields) {
    Event *event = reader_emit(reader, EVENT_MOVES, part, span_end(text));
    if (part->text.size > LONGEST_QUOTED_LINE || span_end(text) > span_end(part->text)) {
        event->quote = text;
    }
    event->moves[0] = move;
    event->move_count = 1;
    event->fields = fields;
    reader->at.seen_move = reader->at.run_has_move = true;
    reader->at.skipped_bytes = 0;
    reader->at.lead = LEAD_NONE;
    return event;
}

Span reader_pending(Reader *reader) {
    const bool open = !reader->at.mid_line && !reader->at.stopped && reader->at.run_has_move &&
                      !reader->options->general_only && !reader->reading.last_list;
    return span_head(source_peek(reader->source, 0), open ? SIZE_MAX : 0);
}

Event *reader_take(Reader *reader, size_t bytes, uint64_t lines) {
    Event *event = start_event(reader, EVENT_MOVES, span_head(source_peek(reader->source, 0), bytes));
    reader->at.line += lines;
    reader->at.skipped_bytes = 0;
    reader->at.next_peg = 0;
    reader->at.lead = LEAD_NONE;
    return event;
}

static Event *read_quickly(Reader *reader) {
    const Span text = reader_pending(reader);
    Span rest = text;
    const size_t count =
        reader->reading.form == FORM_TRACE
            ? fast_trace_decode(&reader->trace_table, reader->reading.puzzle, &rest, reader->moves)
            : fast_lines_decode(&reader->memo, &rest, reader->moves);
    if (count == 0) {
        return NULL;
    }
    Event *event = reader_take(reader, text.size - rest.size, count);
    event->move_count = count;
    return event;
}

static Event *read_header(Reader *reader, const Part *part, Span header) {
    const bool again = reader->reading.form == FORM_TRACE;
    reader->why.size = 0;
    const bool fine = trace_parse_header(header, &reader->header, &reader->why);
    if (!again) {
        reading_reset(&reader->reading, reader->options);
        names_default(&reader->reading.names);
    }
    settle_on_trace(reader->options, fine ? reader->header.start.game : (Game){.pegs = MIN_PEGS},
                    &reader->reading);
    Event *event = reader_emit(reader, EVENT_HEADER, part, span_end(part->text));
    event->header = fine ? &reader->header : NULL;
    event->why = buffer_string(&reader->why);
    reader->at.in_trace = true;
    reader->at.run_has_move = false;
    return event;
}

Event *read_landmark(Reader *reader, Part *part) {
    const Span header = landmark_header(part->text);
    const Span landmark = header.size > 0 || reader->at.in_trace ? header : landmark_banner(part->text);
    if (landmark.size == 0 || reader->reading.last_list) {
        return NULL;
    }
    const Span lead = span_between(part->text.data, landmark.data);
    if (has_substance(lead) && (header.size > 0 || span_find(lead, "done") != NULL)) {
        *part = (Part){lead, lead, span_end(lead), .whole = true};
        return NULL;
    }
    if (header.size > 0) {
        return read_header(reader, part, header);
    }
    if (reader->reading.form == FORM_TRACE) {
        settle_here(reader);
        return reader->reading.form == FORM_TRACE
                   ? reader_emit_trouble(reader, EVENT_UNREADABLE, part,
                                         "a transcript starts here, but a header follows")
                   : reader_next(reader);
    }
    reader->at.run_has_move = false;
    return reader_emit(reader, EVENT_BANNER, part, span_end(landmark));
}

static Part next_part(Reader *reader) {
    const Reading *reading = &reader->reading;
    bool spans_lines = false;
    for (size_t i = 0; i < reading->pattern_count; i++) {
        spans_lines = spans_lines || reading->patterns[i].spans_lines;
    }
    const size_t most =
        reading->last_list ? (size_t)(reader->list.end - source_offset(reader->source)) : SIZE_MAX;
    source_peek(reader->source, spans_lines ? LINE_REACH : 0);
    const Span raw = span_head(source_line(reader->source, 0, LINE_REACH), most);
    const bool ended = raw.size > 0 && raw.data[raw.size - 1] == '\n';
    Part part = {raw, span_head(raw, raw.size - ended), .whole = ended || raw.size < LINE_REACH};
    part.last = part.whole && !ended;
    part.reach = span_end(spans_lines ? span_head(span_head(source_peek(reader->source, 0), LINE_REACH), most)
                                      : part.text);
    if (!part.whole) {
        /* A move that starts in the first half has the second to end in. */
        size_t size = LINE_REACH / 2;
        while (size > LINE_REACH / 4 && glyph_is_solid(glyph_peek(span_after(raw, size)))) {
            size--;
        }
        part.raw = part.text = span_head(raw, size);
    }
    if (reading->last_list && lists_without_comment(span_head(part.text, LONGEST_QUOTED_LINE)).size <
                                  span_head(part.text, LONGEST_QUOTED_LINE).size) {
        part.text = lists_without_comment(part.text);
    }
    return part;
}

static Event *stop(Reader *reader, EventKind kind, const char *why) {
    Event *event = start_event(reader, kind, span_of(""));
    event->why = why;
    reader->at.stopped = true;
    return event;
}

Event *reader_next(Reader *reader) {
    if (reader->at.stopped) {
        return stop(reader, EVENT_END, NULL);
    }
    if (reader->trouble != NULL) {
        return stop(reader, EVENT_OVER_LIMIT, reader->trouble);
    }
    if (reader->at.skipped_bytes > MAX_SKIPPED_BYTES) {
        return stop(reader, EVENT_OVER_LIMIT, "more than 1 MiB of text in a row holds no move");
    }
    Event *event = read_quickly(reader);
    if (event != NULL) {
        return event;
    }
    Part part = next_part(reader);
    if (part.raw.size == 0) {
        return stop(reader, EVENT_END, NULL);
    }
    return reader->reading.form == FORM_TRACE ? read_trace_line(reader, &part)
                                              : read_worded_line(reader, &part);
}
