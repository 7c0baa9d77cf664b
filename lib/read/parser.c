#include "huger/read/parser.h"

#include "huger/input/answer.h"
#include "huger/input/lines.h"
#include "huger/read/landmarks.h"
#include "huger/read/notes/remarks.h"
#include "huger/read/notes/totals.h"
#include "trace_lines.h"

#include <stdlib.h>

enum { MOST_FIELDS = 6 };

static const char BREAKS_OFF[] = "this starts like a move but does not end like one";

static Span rest_of(const Line *line) {
    return span_between(line->at, MAX(span_end(line->part.text), line->at));
}

static Found find_move(const Line *line, Span text, const char *reach, Match *match) {
    /* A caption that only starts like a move can hide none, where pictures show them all. */
    const bool vouched_for = line->reading->drawing.disk_count > 0 && !line->reading->drawing.unchecked;
    const Search search = {text,
                           reach,
                           .wary = vouched_for ||
                                   (!line->parser->state.seen_move && !line->reading->wording.in_list),
                           .last = line->part.last,
                           .allowance = line->parser->allowance,
                           .farthest = &line->parser->farthest};
    return matcher_find(line->reading, search, match);
}

/* Where text stands before a header or banner, the part is cut to that. */
static bool read_landmark(Line *line) {
    const Span text = line->part.text;
    const Span header = landmark_header(text);
    const Span landmark = header.size > 0 || line->parser->state.in_trace ? header : landmark_banner(text);
    if (landmark.size == 0 || line->reading->wording.in_list) {
        return false;
    }
    const Span lead = span_between(text.data, landmark.data);
    if (has_substance(lead) && (header.size > 0 || span_find(lead, "done") != NULL ||
                                line_test(line, lead, false).kind != REMARK_NONE)) {
        line->part = (Part){lead, span_end(lead), true, false};
        return false;
    }
    line->parser->state.in_trace = header.size > 0;
    line_emit(line, header.size > 0 ? EVENT_HEADER : EVENT_BANNER, span_end(landmark))->quote =
        header.size > 0 ? header : text;
    return true;
}

/* A pattern may match within a heading or a summary, and {*} may swallow a second move. */
static bool is_only_talk(Line *line, const Match *match, Span lead) {
    for (size_t i = 0; i < match->fields.free_count; i++) {
        if (match->fields.free[i].size > 2 &&
            line_test(line, match->fields.free[i], false).kind == REMARK_MOVE) {
            return true;
        }
    }
    const Span text = span_between(lead.data, MAX(span_end(line->part.text), span_end(match->text)));
    const bool heading = line_is_heading(text);
    if (!line->reading->wording.may_match_talk || line->parser->state.line_has_move || !line->part.whole ||
        (!heading && !has_substance(lead))) {
        return false;
    }
    const RemarkKind kind = line_test(line, text, heading).kind;
    return kind == REMARK_SUMMARY || kind == REMARK_HEADING ||
           (kind == REMARK_CITATION && match->fields.step.size == 0) ||
           (kind == REMARK_SUSPECT && (tokens_senses(line->parser->tokens) & SENSE_DOUBT));
}

static Span first_word_of(Span text) {
    Span word = text;
    for (Span run; (run = glyphs_take_run(&text)).size > 0 && !has_substance(word = run);) {
    }
    return word;
}

static uint64_t add_wording(Line *line, Span text, uint64_t wording) {
    tokens_split(&line->parser->tokens, text, (KnownNames){0});
    return line_wording(line, line->parser->tokens, wording);
}

/* Its pattern, the words around it, and whether it has the line to itself. */
static uint64_t wording_of(Line *line, const Match *match, Span lead, Span trail) {
    const bool shared = line->parser->state.line_has_move || has_substance(trail);
    uint64_t wording = (uint64_t)(match->pattern - line->reading->wording.patterns) * 4 +
                       (uint64_t)shared * 2 + has_substance(lead);
    wording = add_wording(line, first_word_of(trail), add_wording(line, lead, wording));
    for (size_t i = 0; i < match->fields.free_count; i++) {
        wording = add_wording(line, match->fields.free[i], wording);
    }
    return wording;
}

static void read_move(Line *line, const Match *match, Span text) {
    ParserState *state = &line->parser->state;
    Tokens *tokens = &line->parser->tokens;
    Span lead = span_between(line->at, match->text.data);
    const Span trail = span_between(span_end(match->text), MAX(span_end(text), span_end(match->text)));
    tokens_split(tokens, lead, (KnownNames){0});
    const size_t prompt = state->line_has_move ? 0 : line_prompt_length(*tokens);
    const Span own_lead =
        prompt == 0 ? lead : span_between(span_end(tokens->items[prompt - 1].text), span_end(lead));
    if (is_only_talk(line, match, own_lead)) {
        line_account(line, MAX(span_end(text), span_end(match->text)));
        return;
    }
    if (line->reading->wording.form == FORM_AMBIGUOUS) {
        line_refuse(line, EVENT_AMBIGUOUS,
                    "nothing in this line says which peg is the source and which the target");
        return;
    }
    const uint64_t wording = wording_of(line, match, own_lead, trail);
    if (has_substance(lead) &&
        (line->reading->wording.in_list || line_test(line, lead, false).kind != REMARK_NONE ||
         (!state->seen_move &&
          (tokens_solid_count(*tokens) > 1 || (has_substance(trail) && token_value(tokens->items) > 1)) &&
          total_find(*tokens, false, false).stated))) {
        line_account(line, span_end(lead));
    }
    const bool framed = has_substance(span_between(line->at, match->text.data));
    Event *event = line_emit(line, EVENT_MOVES, span_end(match->text));
    event->remark.move = match->move;
    event->fields = match->fields;
    event->pattern = match->pattern;
    event->wording = wording;
    event->framed = framed;
    event->leans =
        has_substance(lead) || (has_substance(trail) && add_wording(line, first_word_of(trail), 0) !=
                                                            add_wording(line, first_word_of(match->text), 0));
    state->seen_move = true;
}

/* A pretty-printer gives each field of a move a line of its own. Where such a record starts here, and no
 * pattern reads any of it, returns its end; or else that of the line. */
static const char *end_of_record(Line *line, Span text) {
    const bool opens = landmark_opens_record(text) && line->parser->state.seen_move;
    Span rest = span_after(span_between(span_end(text), line->part.reach), 1);
    for (size_t i = 0; opens && i <= MOST_FIELDS && rest.size > 0; i++) {
        const Span field = span_cut(&rest, '\n');
        Match match;
        if (landmark_opens_record(field) ||
            find_move(line, field, line->part.reach, &match) != FOUND_NOTHING) {
            break;
        }
        if (span_starts(span_trim(field), span_trim(text).data[0] == '{' ? "}" : "]")) {
            const RemarkKind kind = line_test(line, span_between(text.data, span_end(field)), false).kind;
            return span_end(kind == REMARK_NONE ? text : field);
        }
    }
    return span_end(text);
}

static void read_words(Line *line, Span text, Found found, const Match *match) {
    const char *end = span_end(text);
    Span rest = text;
    const Span first = glyphs_take_run(&rest);
    const bool lone_number = span_is_digits(first) && !has_substance(rest);
    if (found == FOUND_MOVE) {
        read_move(line, match, text);
    } else if (found == FOUND_SKIP) {
        line_emit(line, EVENT_TEXT, end)->waived = true;
    } else if (found == FOUND_OVERLONG || (lone_number && first.size > MAX_NAME_BYTES)) {
        line_refuse(line, EVENT_OVER_LIMIT, OVERLONG_NAME);
    } else if (landmark_is_done(text)) {
        line_emit(line, EVENT_DONE, end);
    } else {
        line_account(line, end_of_record(line, text));
        Event *event = &line->parser->events[line->parser->count - 1];
        event->total.among_bare =
            lone_number && is_digit(line->reading->naming.names.pegs[0].text[0]) &&
            line->reading->wording.pattern_count > 0 &&
            line->reading->wording.patterns[line->reading->wording.pattern_count - 1].bare;
        event->total.may_be_cut = lone_number && found == FOUND_BROKEN;
        if (found == FOUND_BROKEN && !event->total.stated && event->remark.kind <= REMARK_SUSPECT) {
            event->kind = EVENT_UNREADABLE;
            event->why = BREAKS_OFF;
        }
    }
}

/* A state is read over a match that is no more than punctuation, and after any other. */
static bool read_cells(Line *line, Found found, const Match *match) {
    if (line->reading->states.syntax.kind == CELLS_NONE || !line->part.whole || found == FOUND_SKIP) {
        return false;
    }
    const bool worded = found == FOUND_MOVE && !match->pattern->bare &&
                        (match->pattern->letters > 0 || !match->pattern->spans_lines);
    ShownPegs cells = {0};
    CellCursor cursor = line->parser->state.cells;
    Span region = cells_read(line->part.text, line->reading, &cursor, &cells);
    if (worded && region.data != NULL && span_end(match->text) > region.data &&
        match->text.data < span_end(region)) {
        cursor = line->parser->state.cells;
        region = cells_read(span_between(line->at, match->text.data), line->reading, &cursor, &cells);
    }
    if (region.data == NULL) {
        return false;
    }
    const Part part = line->part;
    line->part = (Part){span_between(line->at, region.data), region.data, true, false};
    for (Match before; has_substance(rest_of(line));) {
        const Found there = find_move(line, rest_of(line), region.data, &before);
        read_words(line, rest_of(line), there == FOUND_BROKEN ? FOUND_NOTHING : there, &before);
        line->parser->events[line->parser->count - 1].total.stated = false;
        line->parser->events[line->parser->count - 1].framed = true;
    }
    line->part = part;
    Event *event = line_emit(line, EVENT_CELLS, span_end(region));
    event->shown = cells;
    event->quote = part.text;
    line->parser->state.cells = cursor;
    return true;
}

static void read_worded(Line *line) {
    Match match;
    Found found = find_move(line, line->part.text, line->part.reach, &match);
    if (found != FOUND_MOVE || has_substance(span_between(line->at, match.text.data))) {
        const size_t size = line->part.text.size;
        if (read_landmark(line)) {
            return;
        }
        found =
            line->part.text.size < size ? find_move(line, line->part.text, line->part.reach, &match) : found;
    }
    if (!read_cells(line, found, &match)) {
        read_words(line, line->part.text, found, &match);
    }
}

void parser_read(Parser *parser, const Reading *reading, Part part) {
    Line line = {parser, reading, part, part.text.data};
    parser->count = 0;
    parser->farthest = part.text.data;
    if (!parser->state.in_trace && answer_has_tag(part.text)) {
        line_refuse(&line, EVENT_UNREADABLE, "this tag comes too late to tell the thinking from the answer");
    } else if (reading->wording.form != FORM_TRACE) {
        read_worded(&line);
    } else if (!read_landmark(&line)) {
        trace_line_read(&line);
    }
    for (Event *event = parser->events; event < parser->events + parser->count; event++) {
        for (size_t i = 0; i < reading->wording.echo_count; i++) {
            const bool tells = event->kind == EVENT_MOVES ||
                               (event->kind == EVENT_TEXT && event->remark.kind != REMARK_NONE);
            if (tells && event->wording == reading->wording.echoes[i]) {
                event->remark.is_plain = event->kind == EVENT_MOVES;
                event->kind = EVENT_TEXT;
                event->remark.kind = REMARK_ECHO;
                tokens_split(&parser->tokens, event->raw, (KnownNames){0});
                event->remark.either_way = (tokens_senses(parser->tokens) & SENSE_BETWEEN) != 0;
            }
        }
        if (reading->wording.in_list && event->kind == EVENT_TEXT && has_substance(event->raw) &&
            !event->waived) {
            event->kind = EVENT_UNREADABLE;
            event->why = "this is not worded like the other moves";
        }
    }
}

void parser_free(Parser *parser) {
    free(parser->events);
    free(parser->tokens.items);
}
