/* Each line is tried as a landmark, as the cells of a state, and as a move. What is none of those is text. */
#include "huger/read/parser.h"

#include "huger/input/answer.h"
#include "huger/read/landmarks.h"
#include "move_lines.h"
#include "text_lines.h"
#include "trace_lines.h"

#include <stdlib.h>

enum { MOST_FIELDS_IN_RECORD = 6 };

static Span rest_of(const Line *line) {
    return span_between(line->at, MAX(span_end(line->part.text), line->at));
}

static Found find_move(const Line *line, Span text, const char *reach, Match *match) {
    const Reading *reading = line->reading;
    const bool may_be_title = !line->parser->state.seen_move && !reading->wording.in_list;
    /* A caption that only starts like a move can hide none, where pictures show them all. */
    const bool pictures_show_moves = reading->drawing.disk_count > 0 && !reading->drawing.unchecked;
    const Search search = {.line = text,
                           .reach = reach,
                           .may_be_title = may_be_title || pictures_show_moves,
                           .ends_input = line->part.ends_input,
                           .allowance = line->parser->allowance,
                           .farthest = &line->parser->farthest};
    return matcher_find(reading, search, match);
}

/* Text before a header or a banner is usually a prompt, and goes with it. Where it may be more, the part is
 * cut to that text, and the landmark waits for the next call. */
static bool read_landmark(Line *line) {
    const Span text = line->part.text;
    const Span header = landmark_header(text);
    const bool is_header = header.size > 0;
    const Span landmark = is_header || line->parser->state.in_trace ? header : landmark_banner(text);
    if (landmark.size == 0 || line->reading->wording.in_list) {
        return false;
    }
    const Span lead = span_between(text.data, landmark.data);
    if (has_substance(lead) && (is_header || span_find(lead, "done") != NULL ||
                                text_line_test(line, lead, false).kind != TALK_NONE)) {
        line->part = (Part){.text = lead, .reach = span_end(lead), .ends_line = true};
        return false;
    }
    line->parser->state.in_trace = is_header;
    Event *event = &line_emit(line, is_header ? EVENT_HEADER : EVENT_BANNER, span_end(landmark))->event;
    event->quote = is_header ? header : text;
    return true;
}

/* A pretty-printer gives each field of a move a line of its own. Where such a record starts here, and no
 * pattern reads any of it, this returns the record's end. Otherwise it returns the line's. */
static const char *end_of_record(Line *line, Span text) {
    if (!landmark_opens_record(text) || !line->parser->state.seen_move) {
        return span_end(text);
    }
    const char *closing = span_trim(text).data[0] == '{' ? "}" : "]";
    Span rest = span_after(span_between(span_end(text), line->part.reach), 1);
    for (size_t i = 0; i <= MOST_FIELDS_IN_RECORD && rest.size > 0; i++) {
        const Span field = span_cut(&rest, '\n');
        Match match;
        if (landmark_opens_record(field) ||
            find_move(line, field, line->part.reach, &match) != FOUND_NOTHING) {
            break;
        }
        if (span_starts(span_trim(field), closing)) {
            const Span record = span_between(text.data, span_end(field));
            return span_end(text_line_test(line, record, false).kind == TALK_NONE ? text : record);
        }
    }
    return span_end(text);
}

/* The digits, where they are all that the text says; or nothing. */
static Span lone_number_of(Span text) {
    const Span first = glyphs_take_run(&text);
    return span_is_digits(first) && !has_substance(text) ? first : span_head(first, 0);
}

static bool moves_are_bare_numbers(const Reading *reading) {
    const Wording *wording = &reading->wording;
    return wording->pattern_count > 0 && wording->patterns[wording->pattern_count - 1].bare &&
           is_digit(reading->naming.names.pegs[0].text[0]);
}

/* `starts_like_move` says that a pattern matched the start of the text, and not the rest. */
static void read_text(Line *line, Span text, bool starts_like_move) {
    text_line_read(line, end_of_record(line, text));
    ParsedEvent *last = line_last_event(line);
    Note *note = &last->note;
    if (note->count_count == 1 && lone_number_of(text).size > 0) {
        StatedCount *count = &note->counts[0];
        count->may_be_cut_move = starts_like_move;
        count->among_bare_moves = moves_are_bare_numbers(line->reading);
    }
    const bool has_other_reason =
        note->count_count > 0 || (note->talk.kind != TALK_NONE && note->talk.kind != TALK_SUSPECT);
    if (starts_like_move && !has_other_reason) {
        last->event.kind = EVENT_UNREADABLE;
        last->event.why = "this starts like a move but does not end like one";
    }
}

static void read_words(Line *line, Span text, Found found, const Match *match) {
    if (found == FOUND_MOVE) {
        move_line_read(line, match, text);
    } else if (found == FOUND_SKIP) {
        line_emit(line, EVENT_TEXT, span_end(text));
    } else if (found == FOUND_OVERLONG || lone_number_of(text).size > MAX_NAME_BYTES) {
        line_refuse(line, EVENT_OVER_LIMIT, OVERLONG_NAME);
    } else if (landmark_is_done(text)) {
        line_emit(line, EVENT_DONE, span_end(text));
    } else {
        read_text(line, text, found == FOUND_BROKEN);
    }
}

/* A move or a label may stand before a state on its line. A number there is a step, and no count. */
static void read_words_before_cells(Line *line, const char *end) {
    const Part whole = line->part;
    line->part = (Part){.text = span_between(line->at, end), .reach = end, .ends_line = true};
    while (has_substance(rest_of(line))) {
        Match match;
        const Found found = find_move(line, rest_of(line), end, &match);
        read_words(line, rest_of(line), found == FOUND_BROKEN ? FOUND_NOTHING : found, &match);
        ParsedEvent *last = line_last_event(line);
        last->note.count_count = 0;
        if (last->event.kind == EVENT_MOVES) {
            last->event.moves.is_inside_other_text = true;
        }
    }
    line->part = whole;
}

/* A pattern of numbers and brackets may match a state by chance, so it gives way to one. Any other does not.
 */
static bool outweighs_a_state(const Pattern *pattern) {
    return !pattern->bare && (pattern->letters > 0 || !pattern->spans_lines);
}

static bool overlap(Span a, Span b) {
    return span_end(a) > b.data && a.data < span_end(b);
}

static bool read_cells(Line *line, Found found, const Match *match) {
    if (line->reading->states.syntax.kind == CELLS_NONE || !line->part.ends_line || found == FOUND_SKIP) {
        return false;
    }
    ShownPegs shown = {0};
    CellCursor cursor = line->parser->state.cells;
    Span cells = cells_read(line->part.text, line->reading, &cursor, &shown);
    if (cells.data != NULL && found == FOUND_MOVE && outweighs_a_state(match->pattern) &&
        overlap(match->text, cells)) {
        cursor = line->parser->state.cells;
        cells = cells_read(span_between(line->at, match->text.data), line->reading, &cursor, &shown);
    }
    if (cells.data == NULL) {
        return false;
    }
    read_words_before_cells(line, cells.data);
    Event *event = &line_emit(line, EVENT_CELLS, span_end(cells))->event;
    event->shown = shown;
    event->quote = line->part.text;
    line->parser->state.cells = cursor;
    return true;
}

static void read_transcript_line(Line *line) {
    const Span text = line->part.text;
    Match match;
    Found found = find_move(line, text, line->part.reach, &match);
    const bool starts_with_move =
        found == FOUND_MOVE && !has_substance(span_between(line->at, match.text.data));
    if (!starts_with_move && read_landmark(line)) {
        return;
    }
    const bool was_cut_before_landmark = line->part.text.size < text.size;
    if (was_cut_before_landmark) {
        found = find_move(line, line->part.text, line->part.reach, &match);
    }
    const bool is_skipped = found == FOUND_SKIP;
    if (!read_cells(line, found, &match)) {
        read_words(line, line->part.text, found, &match);
    }
    for (size_t i = 0; i < line->parser->count && !is_skipped; i++) {
        ParsedEvent *parsed = &line->parser->parsed[i];
        text_line_mark_echo(line, parsed);
        /* Inside a list of moves, there is no room for other words. */
        if (line->reading->wording.in_list && parsed->event.kind == EVENT_TEXT &&
            has_substance(parsed->event.raw)) {
            parsed->event.kind = EVENT_UNREADABLE;
            parsed->event.why = "this item of the list could not be read as a move between the game's pegs";
        }
    }
}

/* The array may move while it grows, so the events get their pointers last. */
static void link_events(Parser *parser) {
    for (ParsedEvent *parsed = parser->parsed; parsed < parser->parsed + parser->count; parsed++) {
        if (parsed->event.kind == EVENT_TEXT) {
            parsed->event.note = &parsed->note;
        } else if (parsed->event.kind == EVENT_MOVES) {
            parsed->event.moves.items = &parsed->move;
            parsed->event.moves.stray = parsed->note.talk.kind == TALK_MOVE ? &parsed->note.talk : NULL;
        }
    }
}

void parser_read(Parser *parser, const Reading *reading, Part part) {
    Line line = {.parser = parser, .reading = reading, .part = part, .at = part.text.data};
    parser->count = 0;
    parser->farthest = part.text.data;
    if (!parser->state.in_trace && answer_has_tag(part.text)) {
        line_refuse(&line, EVENT_UNREADABLE, "this tag comes too late to tell the thinking from the answer");
    } else if (reading->wording.form != FORM_TRACE) {
        read_transcript_line(&line);
    } else if (!read_landmark(&line)) {
        trace_line_read(&line);
    }
    link_events(parser);
}

void parser_free(Parser *parser) {
    free(parser->parsed);
    free(parser->tokens.items);
}
