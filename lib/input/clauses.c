#include "huger/input/clauses.h"

#include "huger/base/memory.h"

#include <stdlib.h>

enum { LONGEST_CLAUSE = 40, SHORTEST_SENTENCE = 4, LOOKAHEAD = 4 * LONGEST_CLAUSE };

uint64_t token_shape(const Token *token) {
    const Senses telling = SENSE_FROM | SENSE_TO | SENSE_DISKS | SENSE_NARRATION | SENSE_DOUBT;
    if (!token_is_solid(token)) {
        return token->kind == TOKEN_ARROW ? ~(uint64_t)token->senses : span_hash(0, token->text);
    }
    return token->is_short || token->kind == TOKEN_FIGURE
               ? 0
               : 1 + ((token->senses & SENSES_OF_ROLE) ? 0 : token->senses & telling);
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

/* One move could fill it: two names with an arrow or brackets, or among words that do repeat. */
static bool could_tell_a_move(const Token *first, Period period) {
    size_t names = 0;
    size_t signs = 0;
    size_t changing = 0;
    for (const Token *token = first; token < first + period.length; token++) {
        names += token->is_short;
        signs += (token->senses & SENSE_TO) || token_is_mark(token, "([{");
        if (token->kind == TOKEN_WORD && !token->is_short &&
            token + period.length < first + period.end - period.start) {
            changing += !span_alike(token->text, token[period.length].text);
        }
    }
    const size_t solids = tokens_solid_count((Tokens){(Token *)first, period.length});
    /* "rod A -> rod C" is one move, so all but marks must come twice. */
    for (size_t i = period.end - period.start; i < 2 * period.length; i++) {
        if (first[i - period.length].kind != TOKEN_MARK) {
            return false;
        }
    }
    return solids >= 2 && (signs > 0 || (names >= 2 && changing == 0) ||
                           (names + changing >= 2 && names + changing < period.length &&
                            period.end - period.start + 1 >= 3 * period.length));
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

/* Where the first whole clause starts: at a bracket, at the line's start, or so that the last one is whole.
 */
static size_t first_cut(Tokens line, Period period) {
    const bool leads = tokens_solid_count(tokens_between(line, 0, period.start)) == 0 &&
                       token_is_solid(&line.items[period.start]);
    for (size_t i = period.start; i < period.start + period.length && !leads; i++) {
        if (token_is_mark(&line.items[i], "([{") && !token_is_mark(&line.items[i + 1], "([{")) {
            return i > period.start && line.items[i - 1].kind == TOKEN_WORD && !line.items[i].spaced ? i - 1
                                                                                                     : i;
        }
    }
    size_t start = period.start;
    if (tokens_solid_count(tokens_between(line, 0, start)) > 0 && period.end == line.count) {
        const size_t over = (period.end - start) % period.length;
        /* Where the stretch starts with a separator, the last clause merely lacks its own. */
        start += over + (token_is_mark(&line.items[start + over], ",;|") ? 1 : 0);
        start -= start >= period.start + period.length ? period.length : 0;
    }
    return start;
}

static size_t sentence_length(Tokens line) {
    for (size_t i = SHORTEST_SENTENCE; i + SHORTEST_SENTENCE < line.count; i++) {
        if (token_is_mark(&line.items[i], ".") && line.items[i - 1].kind != TOKEN_MARK &&
            line.items[i + 1].spaced && line.items[i + 1].kind == TOKEN_WORD && !line.items[i + 1].is_short &&
            (tokens_senses(tokens_between(line, 0, i)) & SENSE_TO)) {
            return i + 1;
        }
    }
    return line.count;
}

void clauses_cut(Tokens line, void (*take)(void *context, Tokens clause), void *context) {
    uint64_t shapes[LOOKAHEAD];
    for (bool cut = false; line.count > 0; cut = true) {
        const Tokens ahead = tokens_between(line, 0, MIN(line.count, LOOKAHEAD));
        for (size_t i = 0; i < ahead.count; i++) {
            shapes[i] = token_shape(&ahead.items[i]);
        }
        const Period period = period_find(shapes, ahead.count, 1, LONGEST_CLAUSE);
        size_t at = 0;
        if (period.length > 0 && could_tell_a_move(line.items + period.start, period)) {
            at = first_cut(ahead, period);
            take(context, without_separators(tokens_between(line, 0, at)));
            /* The last one may be short of its separator, unless it is just short of what was looked at. */
            for (; at + (ahead.count < line.count ? period.length : period.length / 2 + 1) <= period.end;
                 at += period.length) {
                take(context,
                     without_separators(tokens_between(line, at, MIN(at + period.length, period.end))));
            }
            at = MIN(at, period.end);
        }
        if (at == 0) {
            at = sentence_length(ahead);
            take(context,
                 cut ? without_separators(tokens_between(line, 0, at)) : tokens_between(line, 0, at));
        }
        line = tokens_between(line, at, line.count);
    }
}
