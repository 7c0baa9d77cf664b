#include "matcher.h"

#include "tokens.h"

enum { TELLING_LETTERS = 4, BUDGET_PER_BYTE = 64, BASE_BUDGET = 4096 };

/* A place in the line where a token starts. */
typedef struct {
    Span text;
    bool first; /* only marks come before it */
    bool after_prompt;
    bool mid_word;
} Place;

/* An unknown name is a student's mistake where the rest of the line is clearly a move. */
static bool is_plausible(const Attempt *attempt, bool wary) {
    const Fields *fields = &attempt->fields;
    const bool named_short = is_short_name(name_span(&attempt->reading->names.pegs[0]));
    const bool from_known = attempt->move.from != PEG_NONE && fields->from.size > 0;
    const bool to_known = attempt->move.to != PEG_NONE;
    const bool short_pegs = (from_known || fields->from.size == 0 || is_short_name(fields->from)) &&
                            (to_known || is_short_name(fields->to));
    const bool short_disk = attempt->move.disk != DISK_UNKNOWN || is_short_name(fields->disk);
    if (!from_known && !to_known) {
        return !wary && !attempt->pattern->bare && short_pegs && short_disk;
    }
    if (attempt->pattern->bare) {
        return short_pegs && short_disk;
    }
    return (!wary && attempt->pattern->letters >= TELLING_LETTERS) ||
           ((short_pegs || !named_short) && short_disk);
}

/* Bare numbers are a move only where no further one follows. */
static bool stands_alone(const Attempt *attempt, const char *line_end) {
    Span rest = span_between(attempt->end, line_end < attempt->end ? attempt->end : line_end);
    Token next;
    if (!token_take(&rest, GRAIN_WORDS, &next)) {
        return true;
    }
    const Span wording = {attempt->pattern->wording, attempt->pattern->wording_size};
    if (next.kind == TOKEN_MARK) {
        return span_count(wording, next.text.data[0]) == 0 || !has_substance(rest);
    }
    const Reading *reading = attempt->reading;
    const bool is_name =
        next.kind == TOKEN_NUMBER || name_find(reading->names.pegs, reading->named_pegs, next.text) >= 0;
    return is_name ? wording.size > 0 : reading->named_pegs > 0;
}

static bool broke_off(const Attempt *attempt, Search search, Place place) {
    const size_t matched = attempt->wording_matched;
    if (attempt->ran_out && place.first) {
        const bool begun = attempt->passed_field && (matched > 0 || !search.wary);
        return begun || (search.last && !search.wary);
    }
    return !search.wary && !attempt->pattern->bare && attempt->passed_peg && matched > 0 &&
           2 * matched >= attempt->pattern->wording_size;
}

static bool may_start(const Pattern *pattern, Place place) {
    const Piece *first = &pattern->pieces[0];
    if (pattern->use == PATTERN_SKIP || first->kind == PIECE_ANY) {
        return place.first;
    }
    if (pattern->bare) {
        return place.first || place.after_prompt;
    }
    return first->kind == PIECE_WORDING ? to_lower(place.text.data[0]) == to_lower(pattern->wording[0])
                                        : !place.mid_word;
}

static Found try_pattern(Attempt *attempt, Search search, Place place, Match *match) {
    const Pattern *pattern = attempt->pattern;
    const bool naming = search.naming != NAMES_KNOWN;
    if (!attempt_match(attempt, span_between(place.text.data, search.reach))) {
        if (attempt->overlong && (place.first || attempt->wording_matched > 0)) {
            return FOUND_OVERLONG;
        }
        const bool telling = attempt->latitude == NAMES_KNOWN || attempt->wording_matched >= TELLING_LETTERS;
        return pattern->use == PATTERN_MOVE && telling && !naming && broke_off(attempt, search, place)
                   ? FOUND_BROKEN
                   : FOUND_NOTHING;
    }
    if (pattern->bare && !stands_alone(attempt, span_end(search.line))) {
        return search.wary || !place.first ? FOUND_NOTHING : FOUND_BROKEN;
    }
    if (attempt->latitude != NAMES_KNOWN && !naming && !is_plausible(attempt, search.wary)) {
        const bool numbers = is_short_name(attempt->fields.from) && is_short_name(attempt->fields.to);
        return numbers && place.first && !search.wary ? FOUND_BROKEN : FOUND_NOTHING;
    }
    *match = (Match){span_between(place.text.data, attempt->end), attempt->fields, attempt->move, pattern};
    return pattern->use == PATTERN_SKIP ? FOUND_SKIP : FOUND_MOVE;
}

/* Every pattern gets its turn with known names before any may take unknown ones. */
static Found try_place(const Reading *reading, Search search, Place place, size_t *budget, Match *match) {
    Found best = FOUND_NOTHING;
    const Latitude widest = search.naming == NAMES_PHRASES ? NAMES_PHRASES : NAMES_WORDS;
    for (size_t pass = 0; pass < 2; pass++) {
        for (const Pattern *pattern = reading->patterns; pattern < reading->patterns + reading->pattern_count;
             pattern++) {
            if (!may_start(pattern, place) ||
                (pass > 0 && pattern->use == PATTERN_SKIP && reading->named_pegs > 0)) {
                continue;
            }
            Attempt attempt = {
                .reading = reading, .pattern = pattern, .latitude = pass == 0 ? NAMES_KNOWN : widest};
            attempt.budget = budget;
            const Found found = try_pattern(&attempt, search, place, match);
            if (found == FOUND_MOVE || found == FOUND_SKIP) {
                return found;
            }
            best = found > best ? found : best;
        }
    }
    return best;
}

Found matcher_find(const Reading *reading, Search search, Match *match) {
    size_t budget = BASE_BUDGET + BUDGET_PER_BYTE * search.line.size;
    Place place = {.first = true};
    Span rest = search.line;
    bool after_letter = false;
    for (Token token; token_take(&rest, GRAIN_CASE, &token);) {
        if (glyph_peek(token.text) == GLYPH_OTHER &&
            (uint8_t)token.text.data[0] >= FIRST_UNSPACED_SCRIPT_BYTE) {
            rest = span_between(token.text.data,
                                span_end(rest)); /* a script with no spaces: try every character */
            glyph_take(&rest);
        }
        place.text = token.text;
        place.mid_word = after_letter && !token.spaced && glyph_peek(token.text) == GLYPH_LOWER;
        Found found = try_place(reading, search, place, &budget, match);
        found = found == FOUND_NOTHING && budget == 0 ? FOUND_BROKEN : found;
        if (found == FOUND_BROKEN || found == FOUND_OVERLONG) {
            *match = (Match){.text = span_between(token.text.data, span_end(search.line))};
        }
        if (found != FOUND_NOTHING) {
            return found;
        }
        place.first = place.first && token.kind == TOKEN_MARK;
        place.after_prompt =
            token_is_mark(&token, ":?>=") || span_is(token.text, "：") || span_is(token.text, "？");
        after_letter = token.kind == TOKEN_WORD && (uint8_t)token.text.data[0] < 0x80;
    }
    return FOUND_NOTHING;
}

Found matcher_find_in(const Reading *reading, Span line, Match *match) {
    return matcher_find(reading, (Search){.line = line, .reach = span_end(line)}, match);
}
