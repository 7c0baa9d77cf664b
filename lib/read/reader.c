#include "huger/read/reader.h"

#include "huger/base/memory.h"
#include "huger/read/fast/fast_sentences.h"
#include "huger/read/fast/fast_trace.h"
#include "huger/read/landmarks.h"
#include "huger/read/look_ahead.h"
#include "huger/read/parser.h"
#include "huger/read/pictures/picture_reader.h"

#include <stdlib.h>

enum { MAX_AGES = 256, SPANNING_BYTES = 1024 };

/* All that a rewind puts back, with the parser's state. */
typedef struct {
    uint64_t offset;
    uint64_t line;
    uint64_t counted_line;  /* the last that is known to be skipped, or not to be */
    uint64_t skipped_bytes; /* since the last move */
    bool run_has_move;
    bool stopped;
    uint64_t wordings[MAX_AGES]; /* of moves, as they were met */
    size_t wording_count;
    ReaderNotes notes;
} Bookmark;

struct Reader {
    Source *source;
    const ReadOptions *options;
    Reading reading;
    Picked picked;
    const char *trouble; /* why the input cannot be read at all */
    Bookmark at;
    Bookmark kept;
    Reading *kept_reading;

    Plain plain;
    Part part; /* what is left of the plain text in hand; it has no data where there is none */
    Parser parser;
    Parser scout;      /* looks at what follows a move */
    size_t next_event; /* of the parser's */

    Event event;
    Move moves[BATCH_MOVES];
    TraceHeader header;
    Buffer why;
    TraceTable trace_table;
    FastSentences sentences;
    PictureReader *frames; /* NULL unless the input draws */
    uint64_t words_end;    /* the offset up to which they have left the text to the parser */
};

Reader *reader_new(void) {
    Reader *reader = memory_zeroed(1, sizeof *reader);
    fast_trace_prepare(&reader->trace_table);
    return reader;
}

void reader_free(Reader *reader) {
    buffer_free(&reader->why);
    buffer_free(&reader->picked.text);
    plain_free(&reader->plain);
    parser_free(&reader->parser);
    parser_free(&reader->scout);
    picture_reader_free(reader->frames);
    free(reader->kept_reading);
    free(reader);
}

static void forget_text(Reader *reader) {
    reader->parser.state = (ParserState){.mid_line = reader->reading.wording.in_list};
    reader->parser.count = reader->next_event = reader->sentences.count = 0;
    picture_reader_free(reader->frames);
    reader->frames = reader->reading.drawing.disk_count > 0 ? picture_reader_new(&reader->reading) : NULL;
    reader->words_end = 0;
    reader->part = (Part){0};
}

static void settle_here(Reader *reader) {
    if (!settle(reader->source, reader->options, &reader->reading, &reader->picked)) {
        reader->trouble = "a reply with tags or moves = [...] lists in it may be 64 MiB long at most";
    }
    reader->at.line += reader->picked.lines_before;
    reader->at.notes.cut = reader->picked.cut;
    reader->at.notes.skipped_lines += reader->picked.lines_left_out;
    forget_text(reader);
}

void reader_start(Reader *reader, Source *source, const ReadOptions *options) {
    reader->source = source;
    reader->options = options;
    reader->trouble = NULL;
    reader->at = (Bookmark){.line = 1 + options->lines_before};
    settle_here(reader);
}

const Reading *reader_reading(const Reader *reader) {
    return &reader->reading;
}

uint64_t reader_line(const Reader *reader) {
    return reader->at.line;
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
    forget_text(reader);
}

void reader_note_headway(Reader *reader) {
    reader->at.skipped_bytes = 0;
}

void reader_note_repeat(Reader *reader, size_t left_over) {
    const Event *event = &reader->event;
    const bool unended = source_peek(reader->source, 0).size == 0 && reader->at.notes.ends_mid_line;
    reader->at.notes.skipped_lines +=
        span_count(event->raw, '\n') + unended - left_over * event->lines_per_move;
}

/* Hands out the event, which is in the raw text by now. */
static Event *consume(Reader *reader, uint64_t lines) {
    Bookmark *at = &reader->at;
    Event *event = &reader->event;
    event->line = at->line;
    event->moves = reader->moves;
    source_consume(reader->source, event->raw.size);
    at->line += lines;
    at->skipped_bytes = event->kind == EVENT_MOVES ? 0 : at->skipped_bytes + event->raw.size;
    at->run_has_move = event->kind == EVENT_MOVES ||
                       (at->run_has_move && event->kind != EVENT_HEADER && event->kind != EVENT_BANNER);
    at->notes.ends_mid_line =
        event->raw.size > 0 ? event->raw.data[event->raw.size - 1] != '\n' : at->notes.ends_mid_line;
    at->stopped = event->kind == EVENT_END || event->kind > EVENT_UNREADABLE;
    if (event->kind != EVENT_TEXT && event->kind != EVENT_UNREADABLE) {
        at->counted_line = at->line - !at->notes.ends_mid_line;
    }
    return event;
}

static Event *stop(Reader *reader, EventKind kind, const char *why) {
    reader->event = (Event){kind, .raw = span_of(""), .quote = span_of(""), .why = why};
    Event *event = consume(reader, 0);
    reader->at.stopped = true;
    return event;
}

/* The text at hand, as far as the input counts. */
static Span within_bounds(const Reader *reader, Span text) {
    const uint64_t end = reader->frames != NULL ? reader->words_end : UINT64_MAX;
    return span_head(text, (size_t)MIN(end - MIN(end, source_offset(reader->source)), SIZE_MAX));
}

static bool may_hurry(const Reader *reader) {
    return reader->at.run_has_move && !reader->at.stopped && reader->frames == NULL &&
           reader->at.skipped_bytes <= MAX_SKIPPED_BYTES && !reader->options->general_only &&
           reader->next_event == reader->parser.count;
}

Span reader_ahead(Reader *reader, size_t wanted) {
    const bool is_clear = !reader->at.stopped && reader->trouble == NULL && reader->frames == NULL &&
                          reader->at.skipped_bytes <= MAX_SKIPPED_BYTES &&
                          reader->next_event == reader->parser.count;
    /* Reading may move the text, of which the parser must then keep no part. */
    const bool reads = is_clear && source_peek(reader->source, 0).size < wanted;
    reader->part = reads ? (Part){0} : reader->part;
    return span_head(source_peek(reader->source, reads ? wanted : 0), is_clear ? SIZE_MAX : 0);
}

Span reader_pending(Reader *reader) {
    return within_bounds(reader,
                         span_head(source_peek(reader->source, 0),
                                   may_hurry(reader) && !reader->parser.state.mid_line ? SIZE_MAX : 0));
}

static Event *consume_moves(Reader *reader, uint64_t lines) {
    ParserState *state = &reader->parser.state;
    reader->event.quote = reader->event.raw;
    Event *event = consume(reader, lines);
    state->mid_line = reader->at.notes.ends_mid_line;
    state->line_has_move = state->mid_line && event->kind == EVENT_MOVES;
    state->seen_move |= event->kind == EVENT_MOVES;
    state->asked = false;
    state->cells = (CellCursor){0};
    reader->part = (Part){0};
    return event;
}

Event *reader_take(Reader *reader, EventKind kind, size_t bytes, uint64_t lines) {
    reader->event =
        (Event){kind, .raw = span_head(source_peek(reader->source, 0), bytes), .lines_per_move = 1};
    return consume_moves(reader, lines);
}

bool reader_decode_line(const Reader *reader, Span *text, Move *move) {
    return fast_trace_decode(&reader->trace_table, reader->reading.naming.puzzle, text, move, 1) == 1;
}

static Event *read_quickly(Reader *reader) {
    const ParserState *state = &reader->parser.state;
    if (reader->reading.wording.form == FORM_TRACE) {
        const Span text = reader_pending(reader);
        Span rest = text;
        const size_t count = fast_trace_decode(&reader->trace_table, reader->reading.naming.puzzle, &rest,
                                               reader->moves, BATCH_MOVES);
        Event *event = count > 0 ? reader_take(reader, EVENT_MOVES, text.size - rest.size, count) : NULL;
        reader->event.move_count = count;
        return event;
    }
    if (!may_hurry(reader) || reader->sentences.count == 0 || state->mid_line != state->line_has_move) {
        return NULL;
    }
    Event *event = &reader->event;
    *event = (Event){EVENT_MOVES, .moves = reader->moves};
    const Span text = within_bounds(reader, source_peek(reader->source, 0));
    return fast_sentences_decode(&reader->sentences, text, !state->mid_line, BATCH_MOVES, event)
               ? consume_moves(reader, event->move_count * event->lines_per_move)
               : NULL;
}

static Part next_part(Reader *reader) {
    const Reading *reading = &reader->reading;
    const Span line = within_bounds(reader, source_line(reader->source, 0, LINE_REACH));
    const size_t size = line.size;
    size_t beyond = landmark_opens_record(line) ? SPANNING_BYTES : 0;
    for (size_t i = 0; i < reading->wording.pattern_count; i++) {
        beyond = reading->wording.patterns[i].spans_lines ? SPANNING_BYTES : beyond;
    }
    const Span raw =
        within_bounds(reader, span_head(source_peek(reader->source, size + beyond), size + beyond));
    const Span text = plain_fold(&reader->plain, raw, reading->naming.keeps_forms);
    Part part = {span_cut(&(Span){text.data, text.size}, '\n'), span_end(text),
                 size < LINE_REACH || raw.data[size - 1] == '\n', false};
    part.last = part.whole && part.text.size == text.size && reader->frames == NULL;
    if (!part.whole) { /* a move that starts in the first half has the second to end in */
        const Span all = part.text;
        for (part.text.size /= 2;
             part.text.size > all.size / 4 && glyph_is_solid(glyph_peek(span_after(all, part.text.size)));) {
            part.text.size--;
        }
    }
    return part;
}

static void pass_event(Part *part, const Event *event) {
    const char *end = span_end(event->raw);
    part->text = end < span_end(part->text) ? span_between(end, span_end(part->text)) : (Span){0};
}

/* Words that end a move's line and say nothing go with the move, so that one mask can stand for both. */
static void take_trail(Reader *reader, Event *move) {
    Parser *scout = &reader->scout;
    scout->state = reader->parser.state;
    parser_read(scout, &reader->reading, reader->part);
    const Event *trail = scout->events;
    if (scout->count == 1 && trail->kind == EVENT_TEXT && trail->remark.kind == REMARK_NONE &&
        !trail->total.stated && !trail->waived && !scout->state.mid_line && !scout->state.asked) {
        move->raw = span_between(move->raw.data, span_end(trail->raw));
        move->quote = span_between(move->quote.data, span_end(trail->quote));
        reader->parser.state = scout->state;
        reader->parser.farthest = MAX(reader->parser.farthest, scout->farthest);
        pass_event(&reader->part, trail);
    }
}

/* False at the end of the input. */
static bool parse_more(Reader *reader) {
    Part *part = &reader->part;
    *part = part->text.data != NULL ? *part : next_part(reader);
    if (part->text.data == part->reach && reader->plain.raw.size == 0) {
        return false;
    }
    parser_read(&reader->parser, &reader->reading, *part);
    reader->next_event = 0;
    Event *last = &reader->parser.events[reader->parser.count - 1];
    pass_event(part, last);
    if (last->kind == EVENT_MOVES && last->leans && part->text.data != NULL) {
        take_trail(reader, last);
    }
    return true;
}

static void take_header(Reader *reader, Event *event) {
    picture_reader_free(reader->frames);
    reader->frames = NULL;
    reader->why.size = 0;
    const bool fine = trace_parse_header(event->quote, &reader->header, &reader->why);
    settle_on_trace(reader->options, fine ? reader->header.start.game : (Game){.pegs = MIN_PEGS},
                    &reader->reading);
    event->header = fine ? &reader->header : NULL;
    event->why = buffer_string(&reader->why);
}

static void take_move(Reader *reader, Event *event) {
    Bookmark *at = &reader->at;
    const Move move = reader->moves[0] = event->remark.move;
    event->move_count = 1;
    if (reader->frames != NULL) {
        picture_reader_note_caption(reader->frames);
    }
    while (event->age < at->wording_count && at->wordings[event->age] != event->wording) {
        event->age++;
    }
    if (event->age == at->wording_count && event->age < MAX_AGES) {
        at->wordings[at->wording_count++] = event->wording;
    }
    const bool known = move.disk != DISK_UNKNOWN && move.from != PEG_NONE && move.to != PEG_NONE;
    /* Where a pattern was tried on what follows, the same text may be read otherwise next time. */
    const bool self_contained = reader->parser.farthest < span_end(event->raw);
    if (event->pattern != NULL && known && self_contained &&
        (at->run_has_move || (reader->sentences.count == 0 && !event->leans))) {
        const bool starts_line =
            !at->notes.ends_mid_line && (at->run_has_move || !reader->reading.wording.in_list);
        fast_sentences_store(&reader->sentences, &reader->reading, &reader->plain, event, starts_line);
    }
}

static void take_text(Reader *reader, const Event *event) {
    Bookmark *at = &reader->at;
    const bool move_follows = reader->next_event < reader->parser.count &&
                              reader->parser.events[reader->parser.count - 1].kind != EVENT_TEXT;
    if (at->counted_line < at->line && !move_follows && span_trim(event->raw).size > 0) {
        const size_t further_lines = span_count(span_trim(event->raw), '\n');
        at->counted_line = at->line + further_lines;
        at->notes.skipped_lines += 1 + further_lines;
        at->notes.drawn_lines += landmark_is_drawing(event->raw);
        at->notes.crashed |= landmark_is_crash(event->raw);
    }
}

/* NULL where the parser has words to read first. */
static Event *read_picture(Reader *reader) {
    Event *event = &reader->event;
    *event = (Event){EVENT_TEXT, .quote = span_of(""), .lines_per_move = 1};
    const Ahead ahead = picture_reader_next(reader->frames, reader->source, reader->at.line, &event->shown);
    if (ahead.kind == AHEAD_WORDS) {
        reader->words_end = source_offset(reader->source) + ahead.size;
        reader->parser.state.mid_line = reader->parser.state.line_has_move = false;
        return NULL;
    }
    if (ahead.kind > AHEAD_WORDS) {
        return ahead.kind == AHEAD_END ? stop(reader, EVENT_END, NULL)
                                       : stop(reader, EVENT_OVER_LIMIT,
                                              "this paints outside a screen of 127 rows and 511 columns");
    }
    const uint64_t line = ahead.kind == AHEAD_FRAME ? event->shown.picture_line : reader->at.line;
    event->kind = ahead.kind == AHEAD_FRAME ? EVENT_CELLS : EVENT_TEXT;
    event->raw = span_head(source_peek(reader->source, 0), ahead.size);
    reader->parser.state.seen_move |=
        ahead.kind == AHEAD_FRAME && reader->reading.wording.form == FORM_STATES;
    consume(reader, ahead.lines)->line = line;
    return event;
}

static Span in_raw_text(const Reader *reader, Span plain) {
    return span_between(plain_origin(&reader->plain, plain.data),
                        plain_origin(&reader->plain, span_end(plain)));
}

Event *reader_next(Reader *reader) {
    if (reader->at.stopped) {
        return stop(reader, EVENT_END, NULL);
    }
    if (reader->trouble != NULL || reader->at.skipped_bytes > MAX_SKIPPED_BYTES) {
        return stop(reader, EVENT_OVER_LIMIT,
                    reader->trouble != NULL ? reader->trouble
                                            : "more than 1 MiB of text in a row holds no move");
    }
    const bool drawn = reader->frames != NULL && reader->next_event == reader->parser.count &&
                       source_offset(reader->source) >= reader->words_end;
    Event *event = drawn ? read_picture(reader) : read_quickly(reader);
    if (event != NULL) {
        return event;
    }
    if (reader->next_event == reader->parser.count && !parse_more(reader)) {
        return stop(reader, EVENT_END, NULL);
    }
    event = &reader->event;
    *event = reader->parser.events[reader->next_event++];
    if (event->kind == EVENT_BANNER && reader->reading.wording.form == FORM_TRACE) {
        settle_here(reader);
        return reader->reading.wording.form == FORM_TRACE
                   ? stop(reader, EVENT_UNREADABLE, "a transcript starts here, but a header follows")
                   : reader_next(reader);
    }
    if (event->kind == EVENT_HEADER) {
        take_header(reader, event);
    } else if (event->kind == EVENT_MOVES) {
        take_move(reader, event);
    } else if (event->kind == EVENT_TEXT || event->kind == EVENT_UNREADABLE) {
        take_text(reader, event);
    }
    /* Characters that fold to nothing go with the text before them, or with the first there is. */
    event->raw = span_between(source_peek(reader->source, 0).data, span_end(in_raw_text(reader, event->raw)));
    event->quote = in_raw_text(reader, event->quote);
    return consume(reader, span_count(event->raw, '\n'));
}
