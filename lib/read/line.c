#include "line.h"

#include "huger/base/memory.h"

/* Where the line has only marks after `end`, returns the place after those, and after its newline. An opening
 * bracket may start the next move, so it is not passed. */
static const char *end_with_marks(Part part, const char *end, bool *ends_line) {
    *ends_line = false;
    Span rest = span_between(end, part.reach);
    while (rest.size > 0) {
        if (is_one_of(rest.data[0], "([{")) {
            return end;
        }
        const Glyph glyph = glyph_take(&rest);
        if (glyph_is_solid(glyph)) {
            return end;
        }
        if (glyph == GLYPH_NEWLINE) {
            *ends_line = true;
            return rest.data;
        }
    }
    return part.ends_line ? part.reach : end;
}

ParsedEvent *line_emit(Line *line, EventKind kind, const char *end) {
    Parser *parser = line->parser;
    bool ends_line = false;
    const Span raw = span_between(line->at, end_with_marks(line->part, end, &ends_line));
    line->at = span_end(raw);

    parser->parsed = memory_grow(parser->parsed, parser->count, sizeof *parser->parsed);
    ParsedEvent *parsed = &parser->parsed[parser->count++];
    parsed->event =
        (Event){.kind = kind, .raw = raw, .quote = ends_line ? span_head(raw, raw.size - 1) : raw};
    if (kind == EVENT_MOVES) {
        parsed->event.moves = (ToldMoves){.count = 1, .lines_per_move = 1};
    }
    note_clear(&parsed->note);

    ParserState *state = &parser->state;
    state->mid_line = !ends_line;
    state->line_has_move = !ends_line && (state->line_has_move || kind == EVENT_MOVES);
    if (kind != EVENT_TEXT) {
        state->after_prompt = false;
    }
    /* The lines of one state may have blank lines and rules between them, and a prompt in front. */
    const bool is_within_state =
        kind == EVENT_CELLS || (kind == EVENT_TEXT && !(ends_line && has_substance(raw)));
    if (!is_within_state) {
        state->cells = (CellCursor){0};
    }
    return parsed;
}

void line_refuse(Line *line, EventKind kind, const char *why) {
    line_emit(line, kind, MAX(span_end(line->part.text), line->at))->event.why = why;
}

uint64_t line_shape_of(const Line *line, Tokens text, uint64_t seed) {
    const NameStyle *naming = &line->reading->naming;
    return line_shape(text, (KnownNames){.names = naming->names.pegs, .count = naming->pegs}, seed);
}
