#include "huger/input/clauses.h"

enum { LONGEST_CLAUSE = 40, SHORTEST_SENTENCE = 4, LOOKAHEAD = 4 * LONGEST_CLAUSE };

/* Names are all one shape. So are words, except those that change what a line says of its pegs. */
uint64_t token_shape(const Token *token) {
    enum { OF_NAME = 0, OF_WORD = 1 };
    const Senses telling = SENSE_FROM | SENSE_TO | SENSE_DISKS | SENSE_NARRATION | SENSE_DOUBT;
    if (token->kind == TOKEN_MARK) {
        return span_hash(0, token->text);
    }
    if (token->kind == TOKEN_ARROW) {
        return ~(uint64_t)token->senses;
    }
    if (token->is_short || token->kind == TOKEN_FIGURE) {
        return OF_NAME;
    }
    const bool may_name_a_peg = (token->senses & SENSES_OF_ROLE) != 0;
    return may_name_a_peg ? OF_WORD : OF_WORD + (token->senses & telling);
}

Period period_find(const uint64_t *shapes, size_t count, size_t least, size_t most) {
    Period best = {0};
    size_t best_matches = 0;
    for (size_t length = least; length <= most && length + best_matches < count; length++) {
        size_t matches = 0;
        for (size_t i = length; i < count; i++) {
            matches = shapes[i] == shapes[i - length] ? matches + 1 : 0;
            if (matches > best_matches && 3 * matches >= 2 * length && matches > 1) {
                best = (Period){i + 1 - matches - length, i + 1, length};
                best_matches = matches;
            }
        }
    }
    return best;
}

/* "rod A -> rod C" is one move. So only marks may be lacking from the second time round. */
static bool comes_twice(Tokens stretch, size_t length) {
    for (size_t i = stretch.count; i < 2 * length; i++) {
        if (stretch.items[i - length].kind != TOKEN_MARK) {
            return false;
        }
    }
    return true;
}

/* True where what repeats could be one move: two names with an arrow or brackets, or among words that do
 * repeat. */
static bool could_tell_a_move(Tokens line, Period period) {
    const Tokens stretch = tokens_between(line, period.start, period.end);
    const Tokens first = tokens_between(stretch, 0, period.length);
    if (tokens_solid_count(first) < 2 || !comes_twice(stretch, period.length)) {
        return false;
    }
    size_t short_names = 0;
    size_t changing_words = 0;
    for (size_t i = 0; i < first.count; i++) {
        const Token *token = &first.items[i];
        if ((token->senses & SENSE_TO) || token_is_mark(token, "([{")) {
            return true;
        }
        short_names += token->is_short;
        const bool is_word = token->kind == TOKEN_WORD && !token->is_short;
        if (is_word && i + period.length < stretch.count) {
            changing_words += !span_alike(token->text, token[period.length].text);
        }
    }
    if (changing_words == 0 && short_names >= 2) {
        return true;
    }
    /* Words that change may be names, but prose repeats its shape now and then, so this takes three times
     * round. */
    const size_t names = short_names + changing_words;
    return names >= 2 && names < period.length && stretch.count + 1 >= 3 * period.length;
}

static Tokens without_separators(Tokens clause) {
    while (clause.count > 0 && token_is_mark(clause.items, ",;|.:)]}")) {
        clause = tokens_between(clause, 1, clause.count);
    }
    while (clause.count > 0 && token_is_mark(&clause.items[clause.count - 1], ",;|.!([{")) {
        clause.count--;
    }
    return clause;
}

/* Where the first clause that has a bracket starts, with the name before it as in "move(1, 2)"; or the
 * period's end. */
static size_t start_of_bracket(Tokens line, Period period) {
    for (size_t i = period.start; i < period.start + period.length; i++) {
        const Token *token = &line.items[i];
        const bool is_innermost_bracket = token_is_mark(token, "([{") && !token_is_mark(token + 1, "([{");
        if (is_innermost_bracket) {
            const bool is_call = i > period.start && token[-1].kind == TOKEN_WORD && !token->spaced;
            return is_call ? i - 1 : i;
        }
    }
    return period.end;
}

/* Where the first whole clause starts: at the line's start, at a bracket, or so that the last one is whole.
 */
static size_t first_cut(Tokens line, Period period) {
    const bool has_lead_in = tokens_solid_count(tokens_between(line, 0, period.start)) > 0;
    if (!has_lead_in && token_is_solid(&line.items[period.start])) {
        return period.start;
    }
    const size_t bracket = start_of_bracket(line, period);
    if (bracket < period.end) {
        return bracket;
    }
    if (!has_lead_in || period.end < line.count) {
        return period.start;
    }
    size_t offset = (period.end - period.start) % period.length;
    /* Where the stretch starts with a separator, the last clause merely lacks its own. */
    if (token_is_mark(&line.items[period.start + offset], ",;|")) {
        offset = (offset + 1) % period.length;
    }
    return period.start + offset;
}

static bool is_full_stop(Tokens line, size_t at) {
    const Token *next = &line.items[at + 1];
    const bool word_follows = next->spaced && next->kind == TOKEN_WORD && !next->is_short;
    return token_is_mark(&line.items[at], ".") && line.items[at - 1].kind != TOKEN_MARK && word_follows;
}

/* Up to the end of the first sentence that gives a direction, or else the whole line. */
static size_t sentence_length(Tokens line) {
    for (size_t i = SHORTEST_SENTENCE; i + SHORTEST_SENTENCE < line.count; i++) {
        if (is_full_stop(line, i) && (tokens_senses(tokens_between(line, 0, i)) & SENSE_TO)) {
            return i + 1;
        }
    }
    return line.count;
}

typedef struct {
    void (*take)(void *context, Tokens clause);
    void *context;
} ClauseTaker;

/* Takes the lead-in and the repeated clauses that `ahead` starts with. Returns how many tokens that was, or
 * 0. */
static size_t take_repeats(Tokens ahead, bool ends_line, ClauseTaker taker) {
    uint64_t shapes[LOOKAHEAD];
    for (size_t i = 0; i < ahead.count; i++) {
        shapes[i] = token_shape(&ahead.items[i]);
    }
    const Period period = period_find(shapes, ahead.count, 1, LONGEST_CLAUSE);
    if (period.length == 0 || !could_tell_a_move(ahead, period)) {
        return 0;
    }
    size_t at = first_cut(ahead, period);
    taker.take(taker.context, without_separators(tokens_between(ahead, 0, at)));
    /* The line's last clause may lack its separator. */
    const size_t shortest = ends_line ? period.length / 2 + 1 : period.length;
    while (at + shortest <= period.end) {
        const size_t end = MIN(at + period.length, period.end);
        taker.take(taker.context, without_separators(tokens_between(ahead, at, end)));
        at = end;
    }
    return at;
}

void clauses_cut(Tokens line, void (*take)(void *context, Tokens clause), void *context) {
    for (bool is_first = true; line.count > 0; is_first = false) {
        const Tokens ahead = tokens_between(line, 0, MIN(line.count, LOOKAHEAD));
        size_t taken = take_repeats(ahead, ahead.count == line.count, (ClauseTaker){take, context});
        if (taken == 0) {
            taken = sentence_length(ahead);
            const Tokens sentence = tokens_between(line, 0, taken);
            take(context, is_first ? sentence : without_separators(sentence));
        }
        line = tokens_between(line, taken, line.count);
    }
}
