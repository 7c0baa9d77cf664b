#include "text_lines.h"

#include "huger/input/clauses.h"

static bool find_talk(Line *line, Tokens text, TalkSetting setting, MoveTalk *talk) {
    return talk_find(text, line->reading, setting, &line->parser->state.tuples, talk);
}

MoveTalk text_line_test(Line *line, Span text, bool is_heading) {
    MoveTalk talk;
    note_split(&line->parser->tokens, text, line->reading);
    find_talk(line, line->parser->tokens, (TalkSetting){.is_heading = is_heading}, &talk);
    return talk;
}

static void describe(const Line *line, ParsedEvent *parsed, Tokens tokens) {
    if (!line->parser->wants_only_moves && parsed->event.kind == EVENT_TEXT) {
        note_describe(parsed->event.quote, tokens, line->reading, &parsed->note);
    }
}

/* The seed keeps these shapes apart from those of moves that a pattern has read. */
static uint64_t shape_of_text(const Line *line, Tokens text) {
    return line_shape_of(line, text, MAX_PATTERNS);
}

static ParsedEvent *emit_talk(Line *line, Tokens text, MoveTalk talk, const char *end) {
    if (talk.kind == TALK_MOVE && line->reading->wording.form != FORM_WORDED) {
        talk.kind = TALK_SUSPECT;
    }
    ParsedEvent *parsed = line_emit(line, talk.kind == TALK_MOVE ? EVENT_MOVES : EVENT_TEXT, end);
    parsed->note.talk = talk;
    if (talk.kind != TALK_NONE) {
        parsed->note.shape = shape_of_text(line, text);
    }
    if (talk.kind == TALK_MOVE) {
        parsed->move = talk.move;
        parsed->event.moves.shape = parsed->note.shape;
        parsed->event.moves.is_inside_other_text = true;
    }
    return parsed;
}

/* A clause that says nothing of moves goes into the event of the next that does. */
static void take_clause(void *context, Tokens clause) {
    Line *line = context;
    MoveTalk talk;
    find_talk(line, clause, (TalkSetting){.is_one_of_several = true}, &talk);
    if (talk.kind != TALK_NONE) {
        const char *end = MAX(span_end(clause.items[clause.count - 1].text), line->at);
        describe(line, emit_talk(line, clause, talk, end), clause);
    }
}

/* True where a lone number on the next line would be the user's answer, or would go on with a list. */
static bool expects_a_number(Tokens text) {
    const Senses senses = tokens_senses(text);
    if (senses & SENSE_MOVES) {
        return false;
    }
    const Token *last = &text.items[text.count - 1];
    const bool list_goes_on =
        text.count == 2 && text.items[0].kind == TOKEN_NUMBER && token_is_mark(last, ",");
    return (senses & SENSE_DISKS) || list_goes_on || token_may_end_prompt(last);
}

static void add_counts(const Line *line, Tokens text, const StatedCount *counts, size_t count, Note *note) {
    if (count > 0 && note->talk.kind == TALK_NONE) {
        note->shape = shape_of_text(line, text);
    }
    for (size_t i = 0; i < count; i++) {
        note->counts[i] = counts[i];
        note->counts[i].in_summary = note->talk.kind == TALK_SUMMARY;
    }
    note->count_count = count;
}

void text_line_read(Line *line, const char *end) {
    ParserState *state = &line->parser->state;
    const Span text = span_between(line->at, end);
    note_split(&line->parser->tokens, text, line->reading);
    const Tokens tokens = line->parser->tokens;
    if (!has_substance(text) || line->reading->wording.form == FORM_NOTHING) {
        describe(line, line_emit(line, EVENT_TEXT, end), tokens);
        return;
    }
    const bool ends_line = end == span_end(line->part.text);
    /* A comment on a move's own line is as good as a heading. */
    const bool is_comment = state->line_has_move && token_is_mark(tokens.items, "(#/");
    const bool is_heading = !state->mid_line && ends_line && line_is_heading(text);
    const TalkSetting setting = {.is_heading = is_comment || is_heading,
                                 .is_after_move = state->line_has_move};

    StatedCount counts[MAX_COUNTS_IN_NOTE];
    size_t count = 0;
    const bool is_between_moves = state->line_has_move && !ends_line;
    if (!is_between_moves) {
        const CountSetting place = {.is_after_prompt = state->after_prompt,
                                    .is_after_moves = state->seen_move && !state->line_has_move};
        count = counts_find(tokens, place, counts);
    }
    MoveTalk talk;
    Tokens rest = tokens;
    if (!find_talk(line, tokens, setting, &talk)) {
        clauses_cut(tokens, take_clause, line);
        talk = (MoveTalk){.kind = TALK_NONE};
        while (rest.count > 0 && rest.items[0].text.data < line->at) {
            rest = tokens_between(rest, 1, rest.count);
        }
    }
    if (line->at < end) {
        ParsedEvent *parsed = emit_talk(line, tokens, talk, end);
        add_counts(line, tokens, counts, count, &parsed->note);
        describe(line, parsed, rest);
    } else {
        add_counts(line, tokens, counts, count, &line_last_event(line)->note);
    }
    state->after_prompt = count == 0 && expects_a_number(tokens);
}

static bool is_shape_of_echo(const Wording *wording, uint64_t shape) {
    for (size_t i = 0; i < wording->echo_count; i++) {
        if (wording->echoes[i] == shape) {
            return true;
        }
    }
    return false;
}

void text_line_mark_echo(Line *line, ParsedEvent *parsed) {
    Event *event = &parsed->event;
    Note *note = &parsed->note;
    const bool is_move = event->kind == EVENT_MOVES;
    const bool is_talk = event->kind == EVENT_TEXT && note->talk.kind != TALK_NONE;
    if (!is_move && !is_talk) {
        return;
    }
    const uint64_t shape = is_move ? event->moves.shape : note->shape;
    if (!is_shape_of_echo(&line->reading->wording, shape)) {
        return;
    }
    Tokens *tokens = &line->parser->tokens;
    note_split(tokens, event->quote, line->reading);
    event->kind = EVENT_TEXT;
    note->shape = shape;
    note->talk.kind = TALK_ECHO;
    note->talk.is_worded_as_move = is_move;
    note->talk.either_way = (tokens_senses(*tokens) & SENSE_BETWEEN) != 0;
    if (is_move) {
        note->talk.move = parsed->move;
        describe(line, parsed, *tokens);
    }
}
