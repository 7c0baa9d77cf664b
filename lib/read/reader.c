/* Each event comes from one of three places: the picture reader, a fast path, or the parser. Whichever made
 * it, it is consumed here, where the line number and the tally are kept. */
#include "huger/read/reader.h"

#include "huger/base/memory.h"
#include "huger/read/fast/fast_sentences.h"
#include "huger/read/fast/fast_trace.h"
#include "huger/read/landmarks.h"
#include "huger/read/look_ahead.h"
#include "huger/read/pictures/picture_reader.h"
#include "parts.h"

#include <stdlib.h>

enum { MAX_MOVE_SHAPES = 256 };

/* How far the reader has come. A rewind puts this back. */
typedef struct {
    uint64_t line;
    uint64_t counted_line;  /* the last that is known to be skipped, or not to be */
    uint64_t skipped_bytes; /* since the last move */
    bool run_has_move;
    bool stopped;
    uint64_t move_shapes[MAX_MOVE_SHAPES]; /* in the order in which they were met */
    size_t move_shape_count;
    ReaderTally tally;
} Bookmark;

struct Reader {
    Source *source;
    const ReadOptions *options;
    Reading reading;
    Picked picked;
    const char *trouble; /* why the input cannot be read at all */
    Bookmark at;

    /* What reader_keep saves. */
    Bookmark kept;
    uint64_t kept_offset;
    Reading *kept_reading;

    Plain plain;
    Part part; /* what is left of the plain text in hand; it has no data where there is none */
    Parser parser;
    size_t next_event; /* of the parser's */
    Parser scout;      /* takes a second look at some text, and hands out nothing */
    Plain scout_plain;

    TraceTable trace_table;
    FastSentences sentences;
    PictureReader *pictures; /* NULL unless the input draws */
    uint64_t words_end;      /* the offset up to which it has left the text to the parser */

    /* The last event, and what it points to. */
    Event event;
    Move moves[BATCH_MOVES];
    TraceHeader header;
    Buffer why;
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
    plain_free(&reader->scout_plain);
    parser_free(&reader->parser);
    parser_free(&reader->scout);
    picture_reader_free(reader->pictures);
    free(reader->kept_reading);
    free(reader);
}

static void forget_text(Reader *reader) {
    reader->parser.state = (ParserState){.mid_line = reader->reading.wording.in_list};
    reader->parser.count = 0;
    reader->next_event = 0;
    reader->sentences.count = 0;
    picture_reader_free(reader->pictures);
    reader->pictures = reader->reading.drawing.disk_count > 0 ? picture_reader_new(&reader->reading) : NULL;
    reader->words_end = 0;
    reader->part = (Part){0};
}

static void learn_from_here(Reader *reader) {
    look_ahead(reader->source, reader->options, &reader->reading, &reader->picked);
    if (reader->picked.is_too_long) {
        reader->trouble = "a reply with tags or moves = [...] lists in it may be 64 MiB long at most";
    }
    reader->at.line += reader->picked.lines_before;
    reader->at.tally.cut = reader->picked.cut;
    reader->at.tally.skipped_lines += reader->picked.lines_left_out;
    forget_text(reader);
}

void reader_start(Reader *reader, Source *source, const ReadOptions *options) {
    reader->source = source;
    reader->options = options;
    reader->trouble = NULL;
    reader->at = (Bookmark){.line = 1 + options->lines_before};
    learn_from_here(reader);
}

void reader_change_trace_options(Reader *reader, const ReadOptions *options) {
    reader->options = options;
    reading_reset_for_trace(&reader->reading, options);
}

const Reading *reader_reading(const Reader *reader) {
    return &reader->reading;
}

uint64_t reader_line(const Reader *reader) {
    return reader->at.line;
}

const ReaderTally *reader_tally(const Reader *reader) {
    return &reader->at.tally;
}

void reader_describe_line(Reader *reader, Span line, Note *note) {
    const Span text = plain_fold(&reader->scout_plain, line, reader->reading.naming.keeps_forms);
    note_clear(note);
    note_split(&reader->scout.tokens, text, &reader->reading);
    note_describe(text, reader->scout.tokens, &reader->reading, note);
}

void reader_keep(Reader *reader) {
    source_keep(reader->source);
    reader->kept = reader->at;
    reader->kept_offset = source_offset(reader->source);
    free(reader->kept_reading);
    reader->kept_reading = memory_copy(&reader->reading, sizeof reader->reading);
}

void reader_rewind(Reader *reader) {
    source_seek(reader->source, reader->kept_offset);
    reader->at = reader->kept;
    reader->reading = *reader->kept_reading;
    forget_text(reader);
}

void reader_mark_headway(Reader *reader) {
    reader->at.skipped_bytes = 0;
}

void reader_mark_repeat(Reader *reader, size_t left_over) {
    const Event *event = &reader->event;
    const bool ends_without_newline =
        source_peek(reader->source, 0).size == 0 && reader->at.tally.ends_mid_line;
    const uint64_t lines = span_count(event->raw, '\n') + (ends_without_newline ? 1 : 0);
    reader->at.tally.skipped_lines += lines - left_over * event->moves.lines_per_move;
}

/* Hands out the reader's event, whose spans must be in the source's own text by now. */
static Event *consume(Reader *reader, uint64_t lines) {
    Bookmark *at = &reader->at;
    Event *event = &reader->event;
    event->line = at->line;
    source_consume(reader->source, event->raw.size);
    at->line += lines;
    if (event->raw.size > 0) {
        at->tally.ends_mid_line = event->raw.data[event->raw.size - 1] != '\n';
    }
    if (event->kind == EVENT_MOVES) {
        at->skipped_bytes = 0;
        at->run_has_move = true;
    } else {
        at->skipped_bytes += event->raw.size;
        at->run_has_move &= event->kind != EVENT_HEADER && event->kind != EVENT_BANNER;
    }
    at->stopped = event->kind == EVENT_AMBIGUOUS || event->kind == EVENT_OVER_LIMIT;
    if (event->kind != EVENT_TEXT && event->kind != EVENT_UNREADABLE) {
        at->counted_line = at->tally.ends_mid_line ? at->line : at->line - 1;
    }
    return event;
}

static Event *stop(Reader *reader, EventKind kind, const char *why) {
    reader->event = (Event){.kind = kind, .raw = span_of(""), .quote = span_of(""), .why = why};
    Event *event = consume(reader, 0);
    reader->at.stopped = true;
    return event;
}

static bool has_parsed_events(const Reader *reader) {
    return reader->next_event < reader->parser.count;
}

/* True where the next event starts at the source's next byte, and may be taken by another decoder. */
static bool is_between_events(const Reader *reader) {
    const bool has_given_up =
        reader->at.stopped || reader->trouble != NULL || reader->at.skipped_bytes > MAX_SKIPPED_BYTES;
    return !has_given_up && reader->pictures == NULL && !has_parsed_events(reader);
}

static bool may_use_fast_path(const Reader *reader) {
    return reader->at.run_has_move && !reader->options->general_only && is_between_events(reader);
}

Span reader_ahead(Reader *reader, size_t wanted) {
    const Span at_hand = source_peek(reader->source, 0);
    if (!is_between_events(reader)) {
        return span_head(at_hand, 0);
    }
    if (at_hand.size >= wanted) {
        return at_hand;
    }
    reader->part = (Part){0}; /* Reading more may move the text that it points into. */
    return source_peek(reader->source, wanted);
}

Span reader_pending(Reader *reader) {
    const Span at_hand = source_peek(reader->source, 0);
    if (!may_use_fast_path(reader) || reader->parser.state.mid_line) {
        return span_head(at_hand, 0);
    }
    return at_hand;
}

/* Consumes an event that the parser has not seen, and tells the parser where that leaves it. */
static Event *consume_unparsed(Reader *reader, EventKind kind, size_t bytes, uint64_t lines) {
    Event *event = &reader->event;
    event->kind = kind;
    event->raw = span_head(source_peek(reader->source, 0), bytes);
    event->quote = event->raw;
    consume(reader, lines);
    ParserState *state = &reader->parser.state;
    state->mid_line = reader->at.tally.ends_mid_line;
    state->line_has_move = state->mid_line && kind == EVENT_MOVES;
    state->seen_move |= kind == EVENT_MOVES;
    state->after_prompt = false;
    state->cells = (CellCursor){0};
    reader->part = (Part){0};
    return event;
}

Event *reader_take_landmark(Reader *reader, EventKind kind, size_t bytes) {
    return consume_unparsed(reader, kind, bytes,
                            span_count(span_head(source_peek(reader->source, 0), bytes), '\n'));
}

/* The moves are in the reader's own array. */
static Event *consume_decoded(Reader *reader, DecodedMoves decoded) {
    reader->event.moves = (ToldMoves){.items = reader->moves,
                                      .count = decoded.count,
                                      .lines_per_move = decoded.lines_per_move,
                                      .shape_number = decoded.shape_number};
    return consume_unparsed(reader, EVENT_MOVES, decoded.bytes, decoded.count * decoded.lines_per_move);
}

Event *reader_take_moves(Reader *reader, size_t bytes, const Move *moves, size_t count,
                         size_t lines_per_move) {
    memcpy(reader->moves, moves, count * sizeof *moves);
    return consume_decoded(reader,
                           (DecodedMoves){.count = count, .bytes = bytes, .lines_per_move = lines_per_move});
}

bool reader_decode_line(const Reader *reader, Span *text, Move *move) {
    return fast_trace_decode(&reader->trace_table, reader->reading.naming.puzzle, text, move, 1) == 1;
}

/* NULL where no fast path is sure of the next line. */
static Event *read_quickly(Reader *reader) {
    const ParserState *state = &reader->parser.state;
    const bool follows_other_words = state->mid_line && !state->line_has_move;
    DecodedMoves decoded = {.lines_per_move = 1};
    if (reader->reading.wording.form == FORM_TRACE) {
        const Span text = reader_pending(reader);
        Span rest = text;
        decoded.count = fast_trace_decode(&reader->trace_table, reader->reading.naming.puzzle, &rest,
                                          reader->moves, BATCH_MOVES);
        decoded.bytes = text.size - rest.size;
    } else if (reader->sentences.count > 0 && may_use_fast_path(reader) && !follows_other_words) {
        decoded = fast_sentences_decode(&reader->sentences, source_peek(reader->source, 0), !state->mid_line,
                                        reader->moves, BATCH_MOVES);
    }
    return decoded.count > 0 ? consume_decoded(reader, decoded) : NULL;
}

/* NULL where the parser has words to read first. */
static Event *read_picture(Reader *reader) {
    static const Note PICTURE_ROWS = {.kind = NOTE_PICTURE};
    Event *event = &reader->event;
    *event = (Event){.quote = span_of("")};
    const Ahead ahead = picture_reader_next(reader->pictures, reader->source, reader->at.line, &event->shown);
    if (ahead.kind == AHEAD_WORDS) {
        reader->words_end = source_offset(reader->source) + ahead.size;
        reader->parser.state.mid_line = false;
        reader->parser.state.line_has_move = false;
        return NULL;
    }
    if (ahead.kind == AHEAD_END) {
        return stop(reader, EVENT_END, NULL);
    }
    if (ahead.kind == AHEAD_OVERFLOW) {
        return stop(reader, EVENT_OVER_LIMIT, "this paints outside a screen of 127 rows and 511 columns");
    }
    event->raw = span_head(source_peek(reader->source, 0), ahead.size);
    if (ahead.kind == AHEAD_REPEATED_MOVE) {
        event->kind = EVENT_UNREADABLE;
        event->quote = span_trim(event->raw);
        event->why = "this may be the last move's caption again, or the same move made twice";
        return consume(reader, ahead.lines);
    }
    if (ahead.kind == AHEAD_PICTURE) {
        event->kind = EVENT_TEXT;
        event->note = &PICTURE_ROWS;
        return consume(reader, ahead.lines);
    }
    event->kind = EVENT_CELLS;
    reader->parser.state.seen_move |= reader->reading.wording.form == FORM_STATES;
    consume(reader, ahead.lines);
    event->line = event->shown.picture_line;
    return event;
}

/* Words that end a move's line and say nothing go with the move, so that the fast path can take both as one.
 */
static void take_idle_trail(Reader *reader, Event *move) {
    Parser *scout = &reader->scout;
    scout->state = reader->parser.state;
    parser_read(scout, &reader->reading, reader->part);
    const Event *trail = parser_event(scout, 0);
    if (scout->count > 1 || trail->kind != EVENT_TEXT || scout->state.mid_line || scout->state.after_prompt) {
        return;
    }
    if (trail->note->kind != NOTE_WORDS || note_has_talk_or_count(trail->note)) {
        return;
    }
    move->raw = span_between(move->raw.data, span_end(trail->raw));
    move->quote = span_between(move->quote.data, span_end(trail->quote));
    reader->parser.state = scout->state;
    reader->parser.farthest = MAX(reader->parser.farthest, scout->farthest);
    part_pass(&reader->part, trail);
}

/* Among pictures, the parser has only the line that the picture reader has left to it. */
static size_t bytes_left_to_parser(const Reader *reader) {
    if (reader->pictures == NULL) {
        return SIZE_MAX;
    }
    return (size_t)(reader->words_end - MIN(reader->words_end, source_offset(reader->source)));
}

/* False at the end of the input. */
static bool parse_more(Reader *reader) {
    Part *part = &reader->part;
    if (part->text.data == NULL) {
        *part = part_next(reader->source, &reader->reading, bytes_left_to_parser(reader), &reader->plain);
    }
    if (part->text.data == part->reach && reader->plain.raw.size == 0) {
        return false;
    }
    parser_read(&reader->parser, &reader->reading, *part);
    reader->next_event = 0;
    Event *last = parser_event(&reader->parser, reader->parser.count - 1);
    part_pass(part, last);
    if (last->kind == EVENT_MOVES && last->moves.depends_on_neighbours && part->text.data != NULL) {
        take_idle_trail(reader, last);
    }
    return true;
}

static void take_header(Reader *reader, Event *event) {
    picture_reader_free(reader->pictures);
    reader->pictures = NULL;
    reader->why.size = 0;
    const bool is_readable = trace_parse_header(event->quote, &reader->header, &reader->why);
    reading_take_header(&reader->reading, reader->options,
                        is_readable ? reader->header.start.game : (Game){.pegs = MIN_PEGS});
    event->header =
        (HeaderLine){.parsed = is_readable ? &reader->header : NULL, .why_not = buffer_string(&reader->why)};
}

static size_t number_of_shape(Bookmark *at, uint64_t shape) {
    size_t number = 0;
    while (number < at->move_shape_count && at->move_shapes[number] != shape) {
        number++;
    }
    if (number == at->move_shape_count && number < MAX_MOVE_SHAPES) {
        at->move_shapes[at->move_shape_count++] = shape;
    }
    return number;
}

/* True where the same text would surely be read as the same move again. */
static bool may_serve_as_mask(const Reader *reader, const Event *event) {
    const Move move = event->moves.items[0];
    if (event->moves.pattern == NULL || move.disk == DISK_UNKNOWN || move.from == PEG_NONE ||
        move.to == PEG_NONE) {
        return false;
    }
    const bool depends_on_what_follows = reader->parser.farthest >= span_end(event->raw);
    /* A run's first move may have a prompt in front, and is read with more care than later ones. */
    const bool is_typical =
        reader->at.run_has_move || (reader->sentences.count == 0 && !event->moves.depends_on_neighbours);
    return is_typical && !depends_on_what_follows;
}

static void take_move(Reader *reader, Event *event) {
    Bookmark *at = &reader->at;
    event->moves.shape_number = number_of_shape(at, event->moves.shape);
    if (reader->pictures != NULL) {
        picture_reader_note_caption(reader->pictures, event->moves.fields.step.size > 0);
    }
    if (may_serve_as_mask(reader, event)) {
        const bool opens_list = !at->run_has_move && reader->reading.wording.in_list;
        const bool starts_line = !at->tally.ends_mid_line && !opens_list;
        fast_sentences_store(&reader->sentences, &reader->reading, &reader->plain, event, starts_line);
    }
}

/* A line counts as skipped only once, and only if no move or state is on it. */
static void tally_text(Reader *reader, Span text) {
    Bookmark *at = &reader->at;
    const bool line_holds_more = has_parsed_events(reader) &&
                                 parser_event(&reader->parser, reader->parser.count - 1)->kind != EVENT_TEXT;
    if (at->counted_line >= at->line || line_holds_more || span_trim(text).size == 0) {
        return;
    }
    const size_t further_lines = span_count(span_trim(text), '\n');
    at->counted_line = at->line + further_lines;
    at->tally.skipped_lines += 1 + further_lines;
    at->tally.drawn_lines += landmark_is_drawing(text) ? 1 : 0;
    at->tally.crashed |= text_tells_of_crash(text);
}

static Span in_raw_text(const Reader *reader, Span plain) {
    return span_between(plain_origin(&reader->plain, plain.data),
                        plain_origin(&reader->plain, span_end(plain)));
}

static Event *start_transcript_after_trace(Reader *reader) {
    learn_from_here(reader);
    if (reader->reading.wording.form == FORM_TRACE) {
        return stop(reader, EVENT_UNREADABLE, "a transcript starts here, but a header follows");
    }
    return reader_next(reader);
}

static Event *read_parsed(Reader *reader) {
    if (!has_parsed_events(reader) && !parse_more(reader)) {
        return stop(reader, EVENT_END, NULL);
    }
    Event *event = &reader->event;
    *event = *parser_event(&reader->parser, reader->next_event++);
    if (event->kind == EVENT_BANNER && reader->reading.wording.form == FORM_TRACE) {
        return start_transcript_after_trace(reader);
    }
    if (event->kind == EVENT_HEADER) {
        take_header(reader, event);
    } else if (event->kind == EVENT_MOVES) {
        take_move(reader, event);
    } else if (event->kind == EVENT_TEXT || event->kind == EVENT_UNREADABLE) {
        tally_text(reader, event->raw);
    }
    /* Characters that fold to nothing go with the text before them, or with the first there is. */
    event->raw = span_between(source_peek(reader->source, 0).data, span_end(in_raw_text(reader, event->raw)));
    event->quote = in_raw_text(reader, event->quote);
    return consume(reader, span_count(event->raw, '\n'));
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
    Event *event = NULL;
    if (reader->pictures == NULL) {
        event = read_quickly(reader);
    } else if (!has_parsed_events(reader) && bytes_left_to_parser(reader) == 0) {
        event = read_picture(reader);
    }
    return event != NULL ? event : read_parsed(reader);
}
