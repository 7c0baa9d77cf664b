#include "pattern_attempt.h"

#include "huger/input/tokens.h"

enum {
    LONGEST_WILDCARD = 256,
    MAX_CANDIDATES = 8,
    NAMES_PER_STEP = 16,
    BLANKS_PER_STEP = 4,
    CASE_BIT = 'a' ^ 'A'
};

static bool match_from(Attempt *attempt, const Piece *piece, Span text);

static bool is_end(const Attempt *attempt, const Piece *piece) {
    return piece == attempt->match.pattern->pieces + attempt->match.pattern->piece_count;
}

static void spend(Attempt *attempt, size_t steps) {
    *attempt->budget -= MIN(steps, *attempt->budget);
}

static Span pass_blanks(Attempt *attempt, Span text) {
    const Span solid = skip_blanks(text, attempt->match.pattern->spans_lines);
    spend(attempt, (text.size - solid.size) / BLANKS_PER_STEP);
    attempt->farthest = MAX(attempt->farthest, solid.data);
    return solid;
}

static bool run_out(Attempt *attempt, const Piece *piece) {
    attempt->ran_out = true;
    for (const Piece *passed = attempt->match.pattern->pieces; passed < piece; passed++) {
        attempt->cut_short |= passed->kind < PIECE_ANY;
    }
    return false;
}

static bool match_wording(Attempt *attempt, const Piece *piece, Span text) {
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

/* Whether a field may stop here. RowWording that follows is a boundary in itself. */
static bool may_end(const Attempt *attempt, const Piece *next, Span field, Span rest) {
    const Pattern *pattern = attempt->match.pattern;
    const char last = field.data[field.size - 1];
    const Glyph following = glyph_peek(rest);
    if (!is_end(attempt, next) && next->kind != PIECE_WORDING) {
        return !next->spaced || !glyph_is_solid(following);
    }
    if (is_digit(last) && following == GLYPH_DIGIT) {
        return false;
    }
    /* A program that forgot its newlines runs the last name into the next move's first word. */
    const Span first = piece_wording(pattern, pattern->pieces);
    return !is_end(attempt, next) || !glyph_is_solid(following) ||
           (first.size > 1 && span_alike(span_head(rest, first.size), first)) ||
           (following == GLYPH_UPPER && glyph_peek(span_after(rest, 1)) == GLYPH_LOWER) ||
           (following == GLYPH_OTHER && (uint8_t)last < 0x80);
}

/* Fields are set on the way back, so that a try which fails leaves nothing behind. */
static bool accept_field(Attempt *attempt, const Piece *piece, Span text, size_t size, uint8_t value) {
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

/* Tries the names that the text starts with: the longest first and, of those, the one in the same case. */
static bool match_names(Attempt *attempt, const Piece *piece, Span text, size_t prefix, const Name *names,
                        size_t count, size_t first_value) {
    const Span digits = without_leading_zeros(span_after(text, prefix));
    const bool glued = !is_end(attempt, piece + 1) && piece[1].kind != PIECE_WORDING && !piece[1].spaced;
    const Span start = glued ? span_after(text, prefix) : digits;
    size_t found[MAX_CANDIDATES];
    size_t ranks[MAX_CANDIDATES];
    size_t candidates = 0;
    spend(attempt, count / NAMES_PER_STEP);
    const char initial = (char)(start.size > 0 ? start.data[0] : '\0');
    for (size_t i = 0; i < count; i++) {
        if (__builtin_expect(((names[i].text[0] ^ initial) & ~CASE_BIT) != 0, 1)) {
            continue;
        }
        const Span there = span_head(start, names[i].size);
        if (there.size == 0 || candidates == MAX_CANDIDATES || !span_alike(name_span(&names[i]), there)) {
            continue;
        }
        const size_t rank = 2U * there.size + span_equal(name_span(&names[i]), there);
        size_t at = candidates++;
        for (; at > 0 && ranks[at - 1] < rank; at--) {
            found[at] = found[at - 1];
            ranks[at] = ranks[at - 1];
        }
        found[at] = i;
        ranks[at] = rank;
    }
    for (size_t i = 0; i < candidates; i++) {
        const size_t size = (size_t)(start.data - text.data) + names[found[i]].size;
        if (accept_field(attempt, piece, text, size, (uint8_t)(first_value + found[i]))) {
            return true;
        }
    }
    return false;
}

static bool match_disk(Attempt *attempt, const Piece *piece, Span text, size_t prefix, size_t offset) {
    const Reading *reading = attempt->reading;
    const Game largest_game = {reading->naming.puzzle,
                               reading->naming.names.most_size[reading->naming.puzzle], .pegs = MIN_PEGS};
    const Disk first = game_largest_disk(largest_game);
    return match_names(attempt, piece, text, prefix,
                       &reading->naming.names.disks[reading->naming.puzzle][first],
                       game_disk_count(largest_game), offset + first);
}

static bool match_peg(Attempt *attempt, const Piece *piece, Span text) {
    static const Name TURNS[] = {{"left", 4}, {"right", 5}};
    const Reading *reading = attempt->reading;
    const Span stem = pattern_disk_stem(attempt->match.pattern);
    if (reading->naming.turns) {
        return match_names(attempt, piece, text, 0, TURNS, LENGTH_OF(TURNS), PEG_TO_THE_LEFT);
    }
    return match_names(attempt, piece, text, 0, reading->naming.names.pegs, reading->naming.named_pegs, 0) ||
           (stem.size > 0 && span_alike(span_head(text, stem.size), stem) &&
            match_disk(attempt, piece, text, stem.size, PEG_OF_DISK));
}

/* A name that the reading does not have: a word, or marks such as `:` and `{n}` among telling wording. */
static bool match_stranger(Attempt *attempt, const Piece *piece, Span text, uint8_t value) {
    const bool phrase = attempt->latitude == NAMES_PHRASES && value == PEG_NONE;
    Span rest = text;
    Glyph glyph = glyph_take(&rest);
    if (glyph == GLYPH_MARK && !(text.data[0] == '-' && glyph_peek(rest) == GLYPH_DIGIT)) {
        size_t word = 1;
        while (is_one_of(text.data[0], "{%") && word < MIN(text.size, MAX_NAME_BYTES) &&
               (is_letter(text.data[word]) || text.data[word] == '}')) {
            word++;
        }
        return attempt->match.pattern->letters > 0 &&
               (accept_field(attempt, piece, text, text.size - rest.size, value) ||
                (value != PEG_NONE && word > 1 && accept_field(attempt, piece, text, word, value)));
    }
    for (;; glyph = glyph_take(&rest)) {
        spend(attempt, 1);
        const size_t size = text.size - rest.size;
        const bool more =
            glyph_is_solid(glyph_peek(rest)) ||
            (phrase && span_starts(rest, " ") && glyph_is_solid(glyph_peek(span_after(rest, 1))));
        if (size > MAX_NAME_BYTES) {
            attempt->overlong |= piece > attempt->match.pattern->pieces;
            return false;
        }
        const bool may_stop =
            !more ||
            (is_end(attempt, piece + 1) ? !phrase : !piece[1].spaced || glyph_peek(rest) == GLYPH_BLANK);
        if (glyph != GLYPH_BLANK && may_stop && accept_field(attempt, piece, text, size, value)) {
            return true;
        }
        if (!more) {
            return false;
        }
    }
}

static bool match_step(Attempt *attempt, const Piece *piece, Span text) {
    const Span head = span_head(text, MAX_NAME_BYTES + 1);
    const size_t digits = number_size(head, "");
    const size_t grouped = number_size(head, ",.'_ ");
    attempt->overlong |= digits > MAX_NAME_BYTES;
    return digits > 0 && digits <= MAX_NAME_BYTES &&
           (accept_field(attempt, piece, text, grouped, 0) ||
            (grouped > digits && accept_field(attempt, piece, text, digits, 0)));
}

/* As little as will do. At a pattern's end, or beside another field, that is at least one word. */
static bool match_wildcard(Attempt *attempt, const Piece *piece, Span text) {
    const bool glued = !is_end(attempt, piece + 1) && !piece[1].spaced;
    Span rest = text;
    attempt->searched = false;
    bool matched =
        !is_end(attempt, piece + 1) && piece[1].kind == PIECE_WORDING && match_from(attempt, piece + 1, rest);
    while (!matched && !attempt->searched && *attempt->budget > 0 &&
           text.size - rest.size <= LONGEST_WILDCARD &&
           glyph_peek(rest = skip_blanks(rest, false)) != GLYPH_NEWLINE) {
        if (glued && glyph_peek(rest) != GLYPH_DIGIT) {
            glyph_take(&rest);
        } else {
            glyphs_take_run(&rest);
        }
        matched = match_from(attempt, piece + 1, rest);
    }
    attempt->searched = !matched;
    Fields *fields = &attempt->match.fields;
    if (matched && fields->free_count < MAX_FREE_FIELDS) {
        fields->free[fields->free_count++] = span_between(text.data, rest.data);
    }
    return matched;
}

static bool match_from(Attempt *attempt, const Piece *piece, Span text) {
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
    /* An unknown name is taken only where the blanks are as the pattern has them. */
    const bool open = attempt->latitude != NAMES_KNOWN && (!piece->spaced || solid.data != text.data);
    attempt->met_name |= piece->kind <= PIECE_DISK;
    switch ((PieceKind)piece->kind) {
    case PIECE_WORDING:
        return match_wording(attempt, piece, solid);
    case PIECE_ANY:
        return match_wildcard(attempt, piece, solid);
    case PIECE_STEP:
        return match_step(attempt, piece, solid);
    case PIECE_DISK:
        return match_disk(attempt, piece, solid, 0, 0) ||
               (open && match_stranger(attempt, piece, solid, DISK_UNKNOWN));
    default:
        return match_peg(attempt, piece, solid) || (open && match_stranger(attempt, piece, solid, PEG_NONE));
    }
}

bool attempt_match(Attempt *attempt, Span text) {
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
