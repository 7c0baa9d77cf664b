#include "huger/read/moves/matcher.h"

#include "huger/input/glyphs.h"
#include "pattern_attempt.h"

enum { TELLING_LETTERS = 4, BUDGET_PER_BYTE = 96, BASE_BUDGET = 16384 };

/* Somewhere in the line that a move could start. */
typedef struct {
    Span text;
    bool first; /* only marks come before it */
    bool after_prompt;
} Place;

/* An unknown name is a student's mistake where the rest is clearly a move. Any other line is left to the test
 * of suspect lines. */
static bool is_plausible(const Match *match, Search search, Place place) {
    const Fields *fields = &match->fields;
    const bool from_known = match->move.from != PEG_NONE && fields->from.size > 0;
    const bool to_known = match->move.to != PEG_NONE;
    const bool all_short = (from_known || fields->from.size == 0 || is_short_name(fields->from)) &&
                           (to_known || is_short_name(fields->to)) &&
                           (match->move.disk != DISK_UNKNOWN || is_short_name(fields->disk));
    if (!from_known && !to_known) {
        return all_short && !search.wary && !match->pattern->bare && place.first;
    }
    const bool unnamed_disk = match->move.disk == DISK_UNKNOWN && glyph_peek(fields->disk) == GLYPH_LOWER &&
                              search.wary && !place.first;
    return all_short || (match->pattern->letters >= TELLING_LETTERS && !unnamed_disk &&
                         (!search.wary || (from_known && to_known)));
}

/* Bare numbers are a move only where no further one follows. */
static bool stands_alone(const Reading *reading, const Match *match, const char *line_end) {
    Span rest = span_between(span_end(match->text), MAX(line_end, span_end(match->text)));
    const Span next = glyphs_take_run(&rest);
    const Span wording = {match->pattern->wording, match->pattern->wording_size};
    if (!has_substance(next)) {
        return next.size == 0 || span_count(wording, next.data[0]) == 0 || !has_substance(rest);
    }
    const bool is_name = is_digit(next.data[0]) ||
                         name_find(reading->naming.names.pegs, reading->naming.named_pegs, next) >= 0;
    const bool glued = span_count(match->text, ' ') == 0;
    return is_name ? wording.size > 0 || glued : reading->naming.named_pegs > 0;
}

static bool may_start(const Pattern *pattern, Place place) {
    if (pattern->use == PATTERN_SKIP || pattern->pieces[0].kind == PIECE_ANY) {
        return place.first;
    }
    if (pattern->bare) {
        return place.first || place.after_prompt;
    }
    return pattern->pieces[0].kind != PIECE_WORDING ||
           to_lower(place.text.data[0]) == to_lower(pattern->wording[0]);
}

static Found try_pattern(Attempt *attempt, Search search, Place place) {
    const Pattern *pattern = attempt->match.pattern;
    const bool naming = search.naming != NAMES_KNOWN;
    if (!attempt_match(attempt, span_between(place.text.data, search.reach))) {
        const bool telling = attempt->latitude == NAMES_KNOWN || pattern->pieces[0].size >= TELLING_LETTERS;
        const bool broke_off =
            !search.wary && (attempt->cut_short ||
                             (attempt->ran_out && search.last && pattern->pieces[0].kind == PIECE_WORDING));
        return !place.first || pattern->use == PATTERN_SKIP ? FOUND_NOTHING
               : attempt->overlong                          ? FOUND_OVERLONG
               : broke_off && telling && !naming            ? FOUND_BROKEN
                                                            : FOUND_NOTHING;
    }
    const bool alone =
        !pattern->bare || stands_alone(attempt->reading, &attempt->match, span_end(search.line));
    if (!alone ||
        (attempt->latitude != NAMES_KNOWN && !naming && !is_plausible(&attempt->match, search, place))) {
        /* Where moves are bare numbers, no word marks a wrong one as suspect. */
        const Fields *fields = &attempt->match.fields;
        const bool names = is_short_name(fields->from) && is_short_name(fields->to);
        return names && place.first && !search.wary ? FOUND_BROKEN : FOUND_NOTHING;
    }
    return pattern->use == PATTERN_SKIP ? FOUND_SKIP : FOUND_MOVE;
}

/* Every pattern gets its turn with known names before any may take unknown ones. */
static Found try_place(const Reading *reading, Search search, Place place, size_t *budget, Match *match) {
    Found best = FOUND_NOTHING;
    const Latitude latitudes[] = {NAMES_KNOWN, MAX(search.naming, NAMES_WORDS)};
    bool met_name = true;
    for (size_t pass = 0; pass < LENGTH_OF(latitudes) && met_name; pass++) {
        met_name = false;
        for (const Pattern *pattern = reading->wording.patterns;
             pattern < reading->wording.patterns + reading->wording.pattern_count; pattern++) {
            if (!may_start(pattern, place) ||
                (pass > 0 && pattern->use == PATTERN_SKIP && reading->naming.named_pegs > 0)) {
                continue;
            }
            Attempt attempt = {reading, latitudes[pass], .match.pattern = pattern,
                               .farthest = place.text.data};
            attempt.budget = budget;
            const Found found = try_pattern(&attempt, search, place);
            if (search.farthest != NULL) {
                *search.farthest = MAX(*search.farthest, attempt.farthest);
            }
            if (found == FOUND_MOVE || found == FOUND_SKIP) {
                *match = attempt.match;
                return found;
            }
            best = MAX(found, best);
            met_name |= attempt.met_name;
        }
    }
    return best;
}

Found matcher_find(const Reading *reading, Search search, Match *match) {
    size_t budget = BASE_BUDGET; /* and more for each byte passed, so that the cost of a line is linear */
    size_t *const allowance = search.allowance != NULL ? search.allowance : &(size_t){SIZE_MAX};
    Place place = {.first = true};
    Glyph last = GLYPH_BLANK;
    for (Span rest = search.line; rest.size > 0 && reading->wording.pattern_count > 0;) {
        place.text = rest;
        const Glyph glyph = glyph_take(&rest);
        /* A move may start at a capital, and anywhere in a script with no spaces. */
        const bool inside = glyph == GLYPH_LOWER
                                ? last == GLYPH_LOWER || last == GLYPH_UPPER
                                : glyph == last && glyph_is_solid(glyph) && !is_unspaced_script(place.text) &&
                                      !(glyph == GLYPH_UPPER && glyph_peek(rest) == GLYPH_LOWER);
        last = glyph;
        budget += BUDGET_PER_BYTE * (place.text.size - rest.size);
        if (glyph == GLYPH_BLANK || inside) {
            continue;
        }
        const size_t granted = budget = MIN(budget, *allowance);
        const Found found = try_place(reading, search, place, &budget, match);
        *allowance -= granted - budget;
        if (found != FOUND_NOTHING || budget == 0) {
            return found == FOUND_NOTHING ? FOUND_BROKEN : found;
        }
        place.first = place.first && glyph == GLYPH_MARK;
        place.after_prompt = is_one_of(place.text.data[0], ":?>=");
    }
    return FOUND_NOTHING;
}

Found matcher_find_in(const Reading *reading, Span line, Match *match) {
    return matcher_find(reading, (Search){.line = line, .reach = span_end(line)}, match);
}
