#include "huger/read/moves/matcher.h"

#include "huger/input/lines.h"
#include "pattern_attempt.h"

/* Wording with this many letters seldom matches by chance. */
enum { TELLING_LETTERS = 4 };
/* The budget of steps grows with each byte passed, so that the cost of a line is linear. */
enum { BASE_BUDGET = 16384, BUDGET_PER_BYTE = 96 };

/* Somewhere in the line that a move could start. */
typedef struct {
    Span text;
    bool is_first; /* only marks come before it */
    bool is_after_prompt;
} Place;

static bool is_collecting_names(const Search *search) {
    return search->latitude != NAMES_KNOWN;
}

/* An unknown name is a student's mistake where the rest is clearly a move. Any other line is left to the
 * notes. */
static bool is_move_with_unknown_name(const Match *match, const Search *search, Place place) {
    const Fields *fields = &match->fields;
    const bool knows_source = match->move.from != PEG_NONE && fields->from.size > 0;
    const bool knows_target = match->move.to != PEG_NONE;
    const bool knows_disk = match->move.disk != DISK_UNKNOWN;
    const bool source_fits = knows_source || fields->from.size == 0 || is_short_name(fields->from);
    const bool target_fits = knows_target || is_short_name(fields->to);
    const bool disk_fits = knows_disk || is_short_name(fields->disk);
    const bool all_could_be_names = source_fits && target_fits && disk_fits;
    if (!knows_source && !knows_target) {
        return all_could_be_names && place.is_first && !search->may_be_title && !match->pattern->bare;
    }
    if (all_could_be_names) {
        return true;
    }
    if (match->pattern->letters < TELLING_LETTERS) {
        return false;
    }
    if (!search->may_be_title) {
        return true;
    }
    /* "This program will move disk after disk from A to C" is prose. */
    const bool is_inside_prose = !place.is_first && !knows_disk && glyph_peek(fields->disk) == GLYPH_LOWER;
    return knows_source && knows_target && !is_inside_prose;
}

/* Bare fields are a move only where no further field follows in the same manner. */
static bool stands_alone(const Reading *reading, const Match *match, const char *line_end) {
    Span rest = span_between(span_end(match->text), MAX(line_end, span_end(match->text)));
    const Span next = glyphs_take_run(&rest);
    const Span separators = {match->pattern->wording, match->pattern->wording_size};
    if (next.size == 0) {
        return true;
    }
    if (!has_substance(next)) {
        const bool is_separator = span_count(separators, next.data[0]) > 0;
        return !is_separator || !has_substance(rest);
    }
    const NameStyle *naming = &reading->naming;
    const bool is_name =
        is_digit(next.data[0]) || name_find(naming->names.pegs, naming->named_pegs, next) >= 0;
    if (!is_name) {
        return naming->named_pegs > 0;
    }
    /* A blank and a name start the next move, unless blanks are also what separates the fields. */
    return separators.size > 0 || span_count(match->text, ' ') == 0;
}

static bool may_start(const Pattern *pattern, Place place) {
    if (pattern->use == PATTERN_SKIP || pattern->pieces[0].kind == PIECE_ANY) {
        return place.is_first;
    }
    if (pattern->bare) {
        return place.is_first || place.is_after_prompt;
    }
    return pattern->pieces[0].kind != PIECE_WORDING ||
           to_lower(place.text.data[0]) == to_lower(pattern->wording[0]);
}

/* A line that starts as a move does, and then breaks off, is a broken move. */
static Found judge_failed_attempt(const PatternAttempt *attempt, const Search *search, Place place) {
    const Pattern *pattern = attempt->match.pattern;
    const Piece *first = pattern->pieces;
    if (!place.is_first || pattern->use == PATTERN_SKIP) {
        return FOUND_NOTHING;
    }
    if (attempt->has_overlong_name) {
        return FOUND_OVERLONG;
    }
    if (search->may_be_title || is_collecting_names(search)) {
        return FOUND_NOTHING;
    }
    const bool input_is_cut = attempt->ran_out && search->ends_input && first->kind == PIECE_WORDING;
    const bool start_is_telling = attempt->latitude == NAMES_KNOWN || first->size >= TELLING_LETTERS;
    return (attempt->ran_out_after_field || input_is_cut) && start_is_telling ? FOUND_BROKEN : FOUND_NOTHING;
}

static Found judge_match(const PatternAttempt *attempt, const Search *search, Place place) {
    const Match *match = &attempt->match;
    const bool is_whole =
        !match->pattern->bare || stands_alone(attempt->reading, match, span_end(search->line));
    const bool has_fine_names = attempt->latitude == NAMES_KNOWN || is_collecting_names(search);
    if (is_whole && (has_fine_names || is_move_with_unknown_name(match, search, place))) {
        return match->pattern->use == PATTERN_SKIP ? FOUND_SKIP : FOUND_MOVE;
    }
    /* Where moves are bare numbers, no word would mark a wrong one as suspect. */
    const bool has_short_names = is_short_name(match->fields.from) && is_short_name(match->fields.to);
    return has_short_names && place.is_first && !search->may_be_title ? FOUND_BROKEN : FOUND_NOTHING;
}

/* The state of a search, as it goes from place to place. */
typedef struct {
    const Reading *reading;
    const Search *search;
    size_t budget;
    bool met_name; /* at this place, some pattern got as far as a peg or a disk */
    Match *match;
} Scan;

/* Returns the first match, or else the worst of the failures. */
static Found try_patterns(Scan *scan, Place place, Latitude latitude) {
    const Wording *wording = &scan->reading->wording;
    /* A line that the user skips must have the real pegs, once they are known. */
    const bool may_skip = latitude == NAMES_KNOWN || scan->reading->naming.named_pegs == 0;
    Found worst = FOUND_NOTHING;
    for (const Pattern *pattern = wording->patterns; pattern < wording->patterns + wording->pattern_count;
         pattern++) {
        if (!may_start(pattern, place) || (pattern->use == PATTERN_SKIP && !may_skip)) {
            continue;
        }
        PatternAttempt attempt = {.reading = scan->reading,
                                  .latitude = latitude,
                                  .budget = &scan->budget,
                                  .match.pattern = pattern,
                                  .farthest = place.text.data};
        const bool matches = attempt_match(&attempt, span_between(place.text.data, scan->search->reach));
        const Found found = matches ? judge_match(&attempt, scan->search, place)
                                    : judge_failed_attempt(&attempt, scan->search, place);
        if (scan->search->farthest != NULL) {
            *scan->search->farthest = MAX(*scan->search->farthest, attempt.farthest);
        }
        if (found == FOUND_MOVE || found == FOUND_SKIP) {
            *scan->match = attempt.match;
            return found;
        }
        worst = MAX(found, worst);
        scan->met_name |= attempt.met_name;
    }
    return worst;
}

/* Every pattern gets its turn with known names before any may take unknown ones. */
static Found try_place(Scan *scan, Place place) {
    scan->met_name = false;
    const Found strictly = try_patterns(scan, place, NAMES_KNOWN);
    if (strictly == FOUND_MOVE || strictly == FOUND_SKIP || !scan->met_name) {
        return strictly;
    }
    const Found loosely = try_patterns(scan, place, MAX(scan->search->latitude, NAMES_WORDS));
    if (loosely == FOUND_MOVE || loosely == FOUND_SKIP) {
        return loosely;
    }
    return MAX(strictly, loosely);
}

/* A move does not start inside a word or a number. But programs forget their blanks, so it may start at a
 * capital before small letters, and anywhere in a script with no spaces. */
static bool is_inside_word(Glyph before, Glyph glyph, Span text, Span after) {
    if (glyph == GLYPH_LOWER) {
        return before == GLYPH_LOWER || before == GLYPH_UPPER;
    }
    if (glyph != before || !glyph_is_solid(glyph) || is_unspaced_script(text)) {
        return false;
    }
    return glyph != GLYPH_UPPER || glyph_peek(after) != GLYPH_LOWER;
}

Found matcher_find(const Reading *reading, Search search, Match *match) {
    if (reading->wording.pattern_count == 0) {
        return FOUND_NOTHING;
    }
    size_t unbounded = SIZE_MAX;
    size_t *const allowance = search.allowance != NULL ? search.allowance : &unbounded;
    Scan scan = {.reading = reading, .search = &search, .budget = BASE_BUDGET, .match = match};
    Place place = {.is_first = true};
    Glyph glyph = GLYPH_BLANK;
    for (Span rest = search.line; rest.size > 0;) {
        const Glyph before = glyph;
        place.text = rest;
        glyph = glyph_take(&rest);
        scan.budget += BUDGET_PER_BYTE * (place.text.size - rest.size);
        if (glyph == GLYPH_BLANK || is_inside_word(before, glyph, place.text, rest)) {
            continue;
        }
        const size_t granted = MIN(scan.budget, *allowance);
        scan.budget = granted;
        const Found found = try_place(&scan, place);
        *allowance -= granted - scan.budget;
        if (found != FOUND_NOTHING) {
            return found;
        }
        if (scan.budget == 0) {
            return FOUND_BROKEN;
        }
        place.is_first = place.is_first && glyph == GLYPH_MARK;
        place.is_after_prompt = may_end_prompt(place.text.data[0]);
    }
    return FOUND_NOTHING;
}

Found matcher_find_in(const Reading *reading, Span line, Match *match) {
    return matcher_find(reading, (Search){.line = line, .reach = span_end(line)}, match);
}
