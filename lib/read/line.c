#include "line.h"

#include "huger/base/memory.h"
#include "huger/input/clauses.h"
#include "huger/read/notes/remarks.h"
#include "huger/read/notes/totals.h"

Event *line_emit(Line *line, EventKind kind, const char *end) {
    Parser *parser = line->parser;
    Span rest = span_between(end, line->part.reach);
    Glyph glyph = GLYPH_BLANK;
    while (rest.size > 0 && glyph != GLYPH_NEWLINE && !glyph_is_solid(glyph) &&
           !is_one_of(rest.data[0], "([{")) {
        glyph = glyph_take(&rest);
    }
    const bool ended = glyph == GLYPH_NEWLINE;
    end = ended || (rest.size == 0 && !glyph_is_solid(glyph) && line->part.whole) ? rest.data : end;

    parser->events = memory_grow(parser->events, parser->count, sizeof *parser->events);
    Event *event = &parser->events[parser->count++];
    const Span raw = span_between(line->at, end);
    *event = (Event){kind, .raw = raw, .quote = span_head(raw, raw.size - ended), .lines_per_move = 1};
    line->at = end;
    parser->state.mid_line = !ended;
    parser->state.line_has_move = !ended && (parser->state.line_has_move || kind == EVENT_MOVES);
    if (kind != EVENT_CELLS && (kind != EVENT_TEXT || (ended && has_substance(raw)))) {
        parser->state.cells = (CellCursor){0};
    }
    parser->state.asked &= kind == EVENT_TEXT;
    return event;
}

void line_refuse(Line *line, EventKind kind, const char *why) {
    line_emit(line, kind, MAX(span_end(line->part.text), line->at))->why = why;
}

uint64_t line_wording(const Line *line, Tokens text, uint64_t seed) {
    const NameStyle *naming = &line->reading->naming;
    return line_shape(text, (KnownNames){naming->names.pegs, naming->pegs, false}, seed);
}

static bool find(Line *line, Tokens text, Setting setting, Remark *remark) {
    int base = line->parser->state.tuple_base - 1;
    setting.reading = line->reading;
    setting.tuple_base = &base;
    const bool single = remark_find(text, setting, remark);
    line->parser->state.tuple_base = base + 1;
    return single;
}

Remark line_test(Line *line, Span text, bool heading) {
    Remark remark;
    remarks_split(&line->parser->tokens, text, line->reading);
    find(line, line->parser->tokens, (Setting){.heading = heading}, &remark);
    return remark;
}

static Event *emit_remark(Line *line, Tokens text, Remark remark, const char *end) {
    const bool is_move = remark.kind == REMARK_MOVE && line->reading->wording.form == FORM_WORDED;
    Event *event = line_emit(line, is_move ? EVENT_MOVES : EVENT_TEXT, end);
    event->remark = remark;
    event->remark.kind = remark.kind == REMARK_MOVE && !is_move ? REMARK_SUSPECT : remark.kind;
    event->wording = remark.kind == REMARK_NONE ? 0 : line_wording(line, text, MAX_PATTERNS);
    event->framed = true;
    return event;
}

static void take_clause(void *context, Tokens clause) {
    Line *line = context;
    Remark remark;
    find(line, clause, (Setting){.in_list = true}, &remark);
    if (remark.kind != REMARK_NONE) {
        emit_remark(line, clause, remark, MAX(span_end(clause.items[clause.count - 1].text), line->at));
    }
}

void line_account(Line *line, const char *end) {
    ParserState *state = &line->parser->state;
    const Span text = span_between(line->at, end);
    if (!has_substance(text) || line->reading->wording.form == FORM_NOTHING) {
        line_emit(line, EVENT_TEXT, end);
        return;
    }
    remarks_split(&line->parser->tokens, text, line->reading);
    const Tokens tokens = line->parser->tokens;
    /* A comment on a move's own line is as good as a heading. */
    const bool aside = state->line_has_move && token_is_mark(tokens.items, "(#/");
    const bool heading =
        aside || (!state->mid_line && end == span_end(line->part.text) && line_is_heading(text));
    const Total total = state->line_has_move && end != span_end(line->part.text)
                            ? (Total){0}
                            : total_find(tokens, state->asked, state->seen_move && !state->line_has_move);
    Remark remark;
    if (!find(line, tokens, (Setting){.heading = heading, .after_move = state->line_has_move}, &remark)) {
        clauses_cut(tokens, take_clause, line);
        remark = (Remark){0};
    }
    if (line->at < end) {
        emit_remark(line, tokens, remark, end);
    }
    Event *last = &line->parser->events[line->parser->count - 1];
    last->total = total;
    last->total.in_summary = last->remark.kind == REMARK_SUMMARY;
    const Senses senses = tokens_senses(tokens);
    const bool list_goes_on =
        tokens.count == 2 && tokens.items->kind == TOKEN_NUMBER && token_is_mark(&tokens.items[1], ",");
    state->asked =
        !total.stated && !(senses & SENSE_MOVES) &&
        ((senses & SENSE_DISKS) || list_goes_on || token_is_mark(&tokens.items[tokens.count - 1], ":?>="));
}
