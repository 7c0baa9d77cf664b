/* Each piece of the pattern tries the ways in which it could match, and for each way asks the pieces after
 * it.
 */
#include "pattern_attempt.h"

#include "huger/input/tokens.h"

enum {
    LONGEST_WILDCARD = 256,
    MAX_CANDIDATES = 8,
    NAMES_PER_STEP = 16,
    BLANKS_PER_STEP = 4,
    CASE_BIT = 'a' ^ 'A'
};

static bool match_from(PatternAttempt *attempt, const Piece *piece, Span text);

static bool is_end(const PatternAttempt *attempt, const Piece *piece) {
    return piece == attempt->match.pattern->pieces + attempt->match.pattern->piece_count;
}

static void spend(PatternAttempt *attempt, size_t steps) {
    *attempt->budget -= MIN(steps, *attempt->budget);
}

static Span pass_blanks(PatternAttempt *attempt, Span text) {
    const Span solid = skip_blanks(text, attempt->match.pattern->spans_lines);
    spend(attempt, (text.size - solid.size) / BLANKS_PER_STEP);
    attempt->farthest = MAX(attempt->farthest, solid.data);
    return solid;
}

static bool run_out(PatternAttempt *attempt, const Piece *piece) {
    attempt->ran_out = true;
    for (const Piece *passed = attempt->match.pattern->pieces; passed < piece; passed++) {
        attempt->ran_out_after_field |= piece_is_name(passed->kind) || passed->kind == PIECE_STEP;
    }
    return false;
}

static bool match_wording(PatternAttempt *attempt, const Piece *piece, Span text) {
    const Pattern *pattern = attempt->match.pattern;
    const Span wording = piece_wording(pattern, piece);
    for (size_t i = 0; i < wording.size; i++) {
        if (text.size > 0 && to_lower(text.data[0]) != to_lower(wording.data[i])) {
            text = pass_blanks(attempt, text);
        }
        if (text.size == 0 || text.data[0] == '\n') {
            return run_out(attempt, piece);
        }
        if (to_lower(text.data[0]) != to_lower(wording.data[i])) {
            return false;
        }
        text = span_after(text, 1);
    }
    return match_from(attempt, piece + 1, text);
}

/* A program that forgot its newlines runs the last name of one move into the next move's first word. */
static bool starts_next_move(const Pattern *pattern, char last, Span rest) {
    const Span first_word = piece_wording(pattern, pattern->pieces);
    if (first_word.size > 1 && span_alike(span_head(rest, first_word.size), first_word)) {
        return true;
    }
    const Glyph following = glyph_peek(rest);
    const bool is_capitalised = following == GLYPH_UPPER && glyph_peek(span_after(rest, 1)) == GLYPH_LOWER;
    const bool changes_script = following == GLYPH_OTHER && (uint8_t)last < 0x80;
    return is_capitalised || changes_script;
}

/* Whether a field may stop here, with `next` as the piece after it. */
static bool may_end(const PatternAttempt *attempt, const Piece *next, Span field, Span rest) {
    const char last = field.data[field.size - 1];
    const Glyph following = glyph_peek(rest);
    const bool is_last_piece = is_end(attempt, next);
    if (!glyph_is_solid(following)) {
        return true;
    }
    if (!is_last_piece && next->kind != PIECE_WORDING) {
        return !next->spaced;
    }
    if (is_digit(last) && following == GLYPH_DIGIT) {
        return false;
    }
    /* Wording that follows is a boundary in itself. */
    return !is_last_piece || starts_next_move(attempt->match.pattern, last, rest);
}

/* Fields are set on the way back, so that a try which fails leaves nothing behind. */
static bool accept_field(PatternAttempt *attempt, const Piece *piece, Span text, size_t size, uint8_t value) {
    const Span field = span_head(text, size);
    const Span rest = span_after(text, size);
    if (!may_end(attempt, piece + 1, field, rest) || !match_from(attempt, piece + 1, rest)) {
        return false;
    }
    Fields *fields = &attempt->match.fields;
    Move *move = &attempt->match.move;
    if (piece->kind == PIECE_FROM) {
        fields->from = field;
        move->from = value;
    } else if (piece->kind == PIECE_TO) {
        fields->to = field;
        move->to = value;
    } else if (piece->kind == PIECE_STEP) {
        fields->step = field;
    } else if (fields->disk.size == 0) {
        fields->disk = field;
        move->disk = value;
    } else if (move->disk != value) {
        move->disk = DISK_UNKNOWN; /* it is named twice, and one of the two is wrong */
        fields->disk = span_between(field.data, span_end(fields->disk));
    }
    return true;
}

/* Names that a field may hold. The first stands for `first_value`, and the others count on from it. */
typedef struct {
    const Name *names;
    size_t count;
    size_t first_value;
} FieldNames;

/* The places in a list of the names that a text starts with, best first. */
typedef struct {
    size_t places[MAX_CANDIDATES];
    size_t ranks[MAX_CANDIDATES];
    size_t count;
} Candidates;

static void add_candidate(Candidates *candidates, size_t place, size_t rank) {
    size_t at = candidates->count++;
    for (; at > 0 && candidates->ranks[at - 1] < rank; at--) {
        candidates->places[at] = candidates->places[at - 1];
        candidates->ranks[at] = candidates->ranks[at - 1];
    }
    candidates->places[at] = place;
    candidates->ranks[at] = rank;
}

/* The longest name is best and, of those as long, the one in the same letter case. */
static void find_candidates(FieldNames list, Span text, Candidates *candidates) {
    candidates->count = 0;
    if (text.size == 0) {
        return;
    }
    const char initial = text.data[0];
    for (size_t i = 0; i < list.count; i++) {
        const bool starts_otherwise = ((list.names[i].text[0] ^ initial) & ~CASE_BIT) != 0;
        if (__builtin_expect(starts_otherwise, 1)) {
            continue;
        }
        const Span name = name_span(&list.names[i]);
        const Span there = span_head(text, name.size);
        if (name.size > 0 && candidates->count < MAX_CANDIDATES && span_alike(name, there)) {
            add_candidate(candidates, i, 2 * name.size + span_equal(name, there));
        }
    }
}

/* The name stands after `stem_size` bytes of the text. */
static bool match_names(PatternAttempt *attempt, const Piece *piece, Span text, size_t stem_size,
                        FieldNames list) {
    const Piece *next = piece + 1;
    /* In a move such as "02", the zero is a peg and not padding. */
    const bool is_glued_to_field = !is_end(attempt, next) && next->kind != PIECE_WORDING && !next->spaced;
    Span start = span_after(text, stem_size);
    if (!is_glued_to_field) {
        start = without_leading_zeros(start);
    }
    spend(attempt, list.count / NAMES_PER_STEP);
    Candidates candidates;
    find_candidates(list, start, &candidates);
    for (size_t i = 0; i < candidates.count; i++) {
        const size_t place = candidates.places[i];
        const size_t size = (size_t)(start.data - text.data) + list.names[place].size;
        if (accept_field(attempt, piece, text, size, (uint8_t)(list.first_value + place))) {
            return true;
        }
    }
    return false;
}

static FieldNames disk_names(const NameStyle *naming) {
    const Game largest_game = {naming->puzzle, naming->names.most_size[naming->puzzle], .pegs = MIN_PEGS};
    const Disk first = game_largest_disk(largest_game);
    return (FieldNames){&naming->names.disks[naming->puzzle][first], game_disk_count(largest_game), first};
}

static bool match_peg(PatternAttempt *attempt, const Piece *piece, Span text) {
    static const Name TURNS[] = {{"left", 4}, {"right", 5}};
    const NameStyle *naming = &attempt->reading->naming;
    if (naming->turns) {
        return match_names(attempt, piece, text, 0, (FieldNames){TURNS, LENGTH_OF(TURNS), PEG_TO_THE_LEFT});
    }
    if (match_names(attempt, piece, text, 0, (FieldNames){naming->names.pegs, naming->named_pegs, 0})) {
        return true;
    }
    /* A planner may name a disk in a peg's place, such as "d2". */
    const Span stem = pattern_disk_stem(attempt->match.pattern);
    if (stem.size == 0 || !span_alike(span_head(text, stem.size), stem)) {
        return false;
    }
    FieldNames supports = disk_names(naming);
    supports.first_value += PEG_OF_DISK;
    return match_names(attempt, piece, text, stem.size, supports);
}

static uint8_t unknown_value(const Piece *piece) {
    return piece->kind == PIECE_DISK ? DISK_UNKNOWN : PEG_NONE;
}

/* A buggy program may print a mark in a name's place, or a placeholder such as {n} for the disk. */
static bool match_unknown_mark(PatternAttempt *attempt, const Piece *piece, Span text, size_t mark_size) {
    if (attempt->match.pattern->letters == 0) {
        return false;
    }
    if (accept_field(attempt, piece, text, mark_size, unknown_value(piece))) {
        return true;
    }
    if (piece->kind != PIECE_DISK || !is_one_of(text.data[0], "{%")) {
        return false;
    }
    size_t size = 1;
    while (size < MIN(text.size, MAX_NAME_BYTES) && (is_letter(text.data[size]) || text.data[size] == '}')) {
        size++;
    }
    return size > 1 && accept_field(attempt, piece, text, size, DISK_UNKNOWN);
}

/* Whether an unknown name may stop here, though more of it could follow. */
static bool may_stop_early(const PatternAttempt *attempt, const Piece *next, Span rest, bool may_be_phrase) {
    if (is_end(attempt, next)) {
        return !may_be_phrase;
    }
    return !next->spaced || glyph_peek(rest) == GLYPH_BLANK;
}

/* Takes a name that the reading does not have. It tries the shortest first. */
static bool match_unknown_name(PatternAttempt *attempt, const Piece *piece, Span text) {
    const bool may_be_phrase = attempt->latitude == NAMES_PHRASES && piece->kind != PIECE_DISK;
    Span rest = text;
    Glyph glyph = glyph_take(&rest);
    const bool is_negative_number = text.data[0] == '-' && glyph_peek(rest) == GLYPH_DIGIT;
    if (glyph == GLYPH_MARK && !is_negative_number) {
        return match_unknown_mark(attempt, piece, text, text.size - rest.size);
    }
    for (;; glyph = glyph_take(&rest)) {
        spend(attempt, 1);
        const size_t size = text.size - rest.size;
        if (size > MAX_NAME_BYTES) {
            attempt->has_overlong_name |= piece > attempt->match.pattern->pieces;
            return false;
        }
        const bool has_another_word =
            may_be_phrase && span_starts(rest, " ") && glyph_is_solid(glyph_peek(span_after(rest, 1)));
        const bool could_go_on = glyph_is_solid(glyph_peek(rest)) || has_another_word;
        const bool may_stop = !could_go_on || may_stop_early(attempt, piece + 1, rest, may_be_phrase);
        if (glyph != GLYPH_BLANK && may_stop &&
            accept_field(attempt, piece, text, size, unknown_value(piece))) {
            return true;
        }
        if (!could_go_on) {
            return false;
        }
    }
}

/* "1,024" is tried as one number, and then as a 1 before a comma. */
static bool match_step(PatternAttempt *attempt, const Piece *piece, Span text) {
    const Span head = span_head(text, MAX_NAME_BYTES + 1);
    const size_t digits = number_size(head, "");
    if (digits == 0) {
        return false;
    }
    if (digits > MAX_NAME_BYTES) {
        attempt->has_overlong_name = true;
        return false;
    }
    const size_t grouped = number_size(head, ",.'_ ");
    return accept_field(attempt, piece, text, grouped, 0) ||
           (grouped > digits && accept_field(attempt, piece, text, digits, 0));
}

/* A wildcard takes as little as will do. At a pattern's end, or beside another field, that is at least one
 * word. */
static bool match_wildcard(PatternAttempt *attempt, const Piece *piece, Span text) {
    const Piece *next = piece + 1;
    const bool is_glued = !is_end(attempt, next) && !next->spaced;
    const bool may_be_empty = !is_end(attempt, next) && next->kind == PIECE_WORDING;
    Span rest = text;
    attempt->later_wildcard_failed = false;
    bool matched = may_be_empty && match_from(attempt, next, rest);
    while (!matched && !attempt->later_wildcard_failed && *attempt->budget > 0 &&
           text.size - rest.size <= LONGEST_WILDCARD) {
        rest = skip_blanks(rest, false);
        const Glyph glyph = glyph_peek(rest);
        if (glyph == GLYPH_NEWLINE) {
            break;
        }
        if (is_glued && glyph != GLYPH_DIGIT) {
            glyph_take(&rest);
        } else {
            glyphs_take_run(&rest);
        }
        matched = match_from(attempt, next, rest);
    }
    attempt->later_wildcard_failed = !matched;
    Fields *fields = &attempt->match.fields;
    if (matched && fields->free_count < MAX_FREE_FIELDS) {
        fields->free[fields->free_count++] = span_between(text.data, rest.data);
    }
    return matched;
}

static bool match_from(PatternAttempt *attempt, const Piece *piece, Span text) {
    if (is_end(attempt, piece)) {
        attempt->match.text.size = (size_t)(text.data - attempt->match.text.data);
        return true;
    }
    if (*attempt->budget == 0) {
        return false;
    }
    const Span solid = pass_blanks(attempt, text);
    spend(attempt, 1);
    if (solid.size == 0 || solid.data[0] == '\n') {
        return run_out(attempt, piece);
    }
    if (piece->kind == PIECE_WORDING) {
        return match_wording(attempt, piece, solid);
    }
    if (piece->kind == PIECE_ANY) {
        return match_wildcard(attempt, piece, solid);
    }
    if (piece->kind == PIECE_STEP) {
        return match_step(attempt, piece, solid);
    }
    attempt->met_name = true;
    const bool is_known = piece->kind == PIECE_DISK
                              ? match_names(attempt, piece, solid, 0, disk_names(&attempt->reading->naming))
                              : match_peg(attempt, piece, solid);
    if (is_known) {
        return true;
    }
    /* An unknown name is taken only where the blanks are as the pattern has them. */
    const bool lacks_blank = piece->spaced && solid.data == text.data;
    return attempt->latitude != NAMES_KNOWN && !lacks_blank && match_unknown_name(attempt, piece, solid);
}

bool attempt_match(PatternAttempt *attempt, Span text) {
    Match *match = &attempt->match;
    match->text = text;
    if (!match_from(attempt, match->pattern->pieces, text)) {
        return false;
    }
    if (match->fields.from.size == 0) {
        match->move.from = (uint8_t)(PEG_OF_DISK + match->move.disk);
    }
    return true;
}
