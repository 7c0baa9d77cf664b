#include "move_lines.h"

#include "text_lines.h"

/* A word further from the move than this is about something else. */
enum { NEAR_WORDS = 3 };

/* The text on both sides of a match. */
typedef struct {
    Span before;
    Span lead; /* what is left of that without a prompt */
    Span trail;
} Surroundings;

static Tokens split(Line *line, Span text) {
    tokens_split(&line->parser->tokens, text, (KnownNames){0});
    return line->parser->tokens;
}

static Surroundings surroundings_of(Line *line, const Match *match, Span text) {
    const char *end = span_end(match->text);
    Surroundings around = {.before = span_between(line->at, match->text.data),
                           .trail = span_between(end, MAX(span_end(text), end))};
    around.lead = around.before;
    if (around.before.size > 0 && !line->parser->state.line_has_move) {
        const Tokens tokens = split(line, around.before);
        const Tokens rest = line_without_prompt(tokens);
        if (rest.count < tokens.count) {
            around.lead = span_between(span_end(rest.items[-1].text), match->text.data);
        }
    }
    return around;
}

/* A {*} takes any text, even a second move. */
static bool swallows_a_move(Line *line, const Fields *fields) {
    for (size_t i = 0; i < fields->free_count; i++) {
        if (fields->free[i].size > 2 && text_line_test(line, fields->free[i], false).kind == TALK_MOVE) {
            return true;
        }
    }
    return false;
}

/* "from A to C" matches in "Carry 3 disks from A to C" too, and in a heading. */
static bool is_inside_talk(Line *line, const Match *match, Span lead) {
    if (!line->reading->wording.may_match_talk || line->parser->state.line_has_move ||
        !line->part.ends_line) {
        return false;
    }
    const Span text = span_between(lead.data, MAX(span_end(line->part.text), span_end(match->text)));
    const bool is_heading = line_is_heading(text);
    if (!is_heading && !has_substance(lead)) {
        return false;
    }
    switch (text_line_test(line, text, is_heading).kind) {
    case TALK_SUMMARY:
    case TALK_HEADING:
        return true;
    case TALK_CITATION:
        return match->fields.step.size == 0;
    case TALK_SUSPECT:
        return (tokens_senses(line->parser->tokens) & SENSE_DOUBT) != 0;
    default:
        return false;
    }
}

static bool names_a_peg(const Line *line, const Token *token) {
    const NameStyle *naming = &line->reading->naming;
    return name_find(naming->names.pegs, naming->pegs, token->text) >= 0;
}

/* "or B", "or to peg B" and "/B" offer another peg. */
static bool offers_a_choice(const Line *line, Tokens text) {
    for (size_t i = 0; i + 1 < text.count; i++) {
        if (!(text.items[i].senses & SENSE_OR)) {
            continue;
        }
        size_t next = i + 1;
        while (next + 1 < text.count &&
               (text.items[next].senses & (SENSE_PEG | SENSES_OF_DIRECTION | SENSE_FILLER))) {
            next++;
        }
        if (names_a_peg(line, &text.items[next])) {
            return true;
        }
    }
    return false;
}

/* Of the words that are near the move, and in its sentence. `step` is 1 to go on from the first, or -1 to go
 * back from the last. */
static bool has_refusal_near(Tokens text, ptrdiff_t step) {
    const ptrdiff_t count = (ptrdiff_t)text.count;
    size_t words = 0;
    for (ptrdiff_t i = step > 0 ? 0 : count - 1; i >= 0 && i < count && words < NEAR_WORDS; i += step) {
        if (token_is_mark(&text.items[i], ".;")) {
            return false;
        }
        if (text.items[i].senses & SENSE_REFUSAL) {
            return true;
        }
        words += token_is_solid(&text.items[i]) ? 1 : 0;
    }
    return false;
}

/* A pattern may have been learned from lines that all say "Cannot move" or "to C or B". Its words never
 * change, so it is tested only once. A wording that the user gave means what the user says. */
static bool has_firm_wording(Line *line, const Match *match) {
    ParserState *state = &line->parser->state;
    const uint32_t bit = 1U << (match->pattern - line->reading->wording.patterns);
    if ((state->firm_patterns & bit) || line->reading->wording.source != WORDING_LEARNED) {
        return true;
    }
    const Tokens words = split(line, match->text);
    if ((tokens_senses(words) & SENSE_REFUSAL) || offers_a_choice(line, words)) {
        return false;
    }
    state->firm_patterns |= bit;
    return true;
}

/* False where the line says that the move is not made, or leaves a peg open. */
static bool is_firm(Line *line, const Match *match, Surroundings around) {
    if (has_substance(around.lead) && has_refusal_near(split(line, around.lead), -1)) {
        return false;
    }
    if (has_substance(around.trail)) {
        /* The trail may hold all the other moves of a long line. */
        const Tokens near = split(line, span_head(around.trail, MAX_NAME_BYTES));
        const bool starts_with_or =
            near.count > 0 && (tokens_senses(tokens_between(near, 0, MIN(near.count, 2))) & SENSE_OR);
        if (has_refusal_near(near, 1) || (starts_with_or && offers_a_choice(line, near))) {
            return false;
        }
    }
    return has_firm_wording(line, match);
}

static Span first_word_of(Span text) {
    for (Span rest = text; rest.size > 0;) {
        const Span run = glyphs_take_run(&rest);
        if (has_substance(run)) {
            return run;
        }
    }
    return span_head(text, 0);
}

static uint64_t add_to_shape(Line *line, Span text, uint64_t shape) {
    return text.size == 0 ? shape : line_shape_of(line, split(line, text), shape);
}

/* A move's shape is its pattern, the words around it, and whether it has the line to itself. */
static uint64_t shape_of_move(Line *line, const Match *match, Surroundings around) {
    enum { HAS_LEAD = 1, SHARES_LINE = 2, PATTERN_SHIFT = 2 };
    uint64_t shape = (uint64_t)(match->pattern - line->reading->wording.patterns) << PATTERN_SHIFT;
    shape |= has_substance(around.lead) ? HAS_LEAD : 0U;
    shape |= line->parser->state.line_has_move || has_substance(around.trail) ? SHARES_LINE : 0U;
    shape = add_to_shape(line, around.lead, shape);
    shape = add_to_shape(line, first_word_of(around.trail), shape);
    for (size_t i = 0; i < match->fields.free_count; i++) {
        shape = add_to_shape(line, match->fields.free[i], shape);
    }
    return shape;
}

static bool depends_on_neighbours(Line *line, const Match *match, Surroundings around) {
    if (has_substance(around.before)) {
        return true;
    }
    if (!has_substance(around.trail)) {
        return false;
    }
    const bool like_move_follows = add_to_shape(line, first_word_of(around.trail), 0) ==
                                   add_to_shape(line, first_word_of(match->text), 0);
    return !like_move_follows;
}

/* The words before a move usually go with it. They need an event of their own where they say something to
 * check. */
static bool says_something_itself(Line *line, Surroundings around) {
    if (!has_substance(around.before)) {
        return false;
    }
    if (line->reading->wording.in_list || text_line_test(line, around.before, false).kind != TALK_NONE) {
        return true;
    }
    if (line->parser->state.seen_move) {
        return false;
    }
    /* A lone number before the first move is its step, unless it is above 1 and the whole game follows on
     * this line. */
    const Tokens words = line->parser->tokens;
    const bool may_be_count =
        tokens_solid_count(words) > 1 || (has_substance(around.trail) && token_value(words.items) > 1);
    StatedCount counts[MAX_COUNTS_IN_NOTE];
    return may_be_count && counts_find(words, (CountSetting){0}, counts) > 0;
}

void move_line_read(Line *line, const Match *match, Span text) {
    const Surroundings around = surroundings_of(line, match, text);
    if (swallows_a_move(line, &match->fields) || is_inside_talk(line, match, around.lead)) {
        text_line_read(line, span_end(around.trail));
        line_last_event(line)->note.talk.is_worded_as_move = true;
        return;
    }
    if (line->reading->wording.form == FORM_AMBIGUOUS) {
        line_refuse(line, EVENT_AMBIGUOUS,
                    "nothing in this line says which peg is the source and which the target");
        return;
    }
    if (!is_firm(line, match, around)) {
        line_refuse(line, EVENT_UNREADABLE, "this names a move, but does not plainly say that it is made");
        return;
    }
    const uint64_t shape = shape_of_move(line, match, around);
    if (says_something_itself(line, around)) {
        text_line_read(line, span_end(around.before));
    }
    const bool has_words_before = has_substance(span_between(line->at, match->text.data));
    const bool has_neighbours = depends_on_neighbours(line, match, around);
    ParsedEvent *parsed = line_emit(line, EVENT_MOVES, span_end(match->text));
    parsed->move = match->move;
    ToldMoves *told = &parsed->event.moves;
    told->fields = match->fields;
    told->pattern = match->pattern;
    told->shape = shape;
    told->is_inside_other_text = has_words_before;
    told->depends_on_neighbours = has_neighbours;
    line->parser->state.seen_move = true;
}
