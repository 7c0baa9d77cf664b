#include "attempt.h"

#include "tokens.h"

enum { LONGEST_WILDCARD = 256, MAX_CANDIDATES = 8 };

/* How far one way through the pattern has come. */
typedef struct {
    size_t piece;
    size_t wording;
    bool passed_peg;
    bool passed_field;
} Progress;

static bool match_from(Attempt *attempt, Progress progress, Span text);

static bool give_up(Attempt *attempt, Progress progress, bool ran_out) {
    if (progress.wording >= attempt->wording_matched) {
        attempt->wording_matched = progress.wording;
        attempt->passed_peg = attempt->passed_peg || progress.passed_peg;
        attempt->passed_field = attempt->passed_field || progress.passed_field;
        attempt->ran_out = attempt->ran_out || ran_out;
    }
    return false;
}

static const Piece *piece_after(const Attempt *attempt, Progress progress) {
    const Pattern *pattern = attempt->pattern;
    return progress.piece + 1 < pattern->piece_count ? &pattern->pieces[progress.piece + 1] : NULL;
}

static bool match_wording(Attempt *attempt, Progress progress, Span text) {
    const Span wording = piece_wording(attempt->pattern, &attempt->pattern->pieces[progress.piece]);
    for (size_t i = 0; i < wording.size; i++) {
        if (text.size > 0 && to_lower(text.data[0]) != to_lower(wording.data[i])) {
            text = skip_blanks(text, attempt->pattern->spans_lines);
        }
        if (text.size == 0 || to_lower(text.data[0]) != to_lower(wording.data[i])) {
            return give_up(attempt, progress, text.size == 0 || text.data[0] == '\n');
        }
        text = span_after(text, 1);
    }
    /* The "to" of "total" may yet turn out to be glued to a name, but it is no sign of a move. */
    const bool mid_word = is_letter(wording.data[wording.size - 1]) && glyph_peek(text) == GLYPH_LOWER;
    progress.wording += mid_word ? 0 : wording.size;
    progress.piece++;
    return match_from(attempt, progress, text);
}

static bool starts_like_pattern(const Pattern *pattern, Span text) {
    const Span first = piece_wording(pattern, &pattern->pieces[0]);
    return first.size > 1 && span_alike(span_head(text, first.size), first);
}

/* Whether a field may stop here. Wording that follows is a boundary in itself. */
static bool may_end(const Attempt *attempt, Progress progress, Span field, Span rest) {
    const Piece *next = piece_after(attempt, progress);
    const char last = field.data[field.size - 1];
    const Glyph following = glyph_peek(rest);
    if (next != NULL && next->kind != PIECE_WORDING) {
        return !next->spaced || !glyph_is_solid(following);
    }
    if (is_digit(last) && following == GLYPH_DIGIT) {
        return false;
    }
    if (next != NULL || !glyph_is_solid(following) || starts_like_pattern(attempt->pattern, rest)) {
        return true;
    }
    /* A program that forgot its newlines runs the last name into a capitalised word. */
    return (following == GLYPH_UPPER && glyph_peek(span_after(rest, 1)) == GLYPH_LOWER) ||
           (following == GLYPH_OTHER && (uint8_t)last < 0x80);
}

static bool accept_field(Attempt *attempt, Progress progress, Span text, size_t size, uint8_t value) {
    const Span field = span_head(text, size);
    const Span rest = span_after(text, size);
    if (!may_end(attempt, progress, field, rest)) {
        return false;
    }
    const PieceKind kind = attempt->pattern->pieces[progress.piece].kind;
    if (kind == PIECE_FROM) {
        attempt->fields.from = field;
        attempt->move.from = value;
    } else if (kind == PIECE_TO) {
        attempt->fields.to = field;
        attempt->move.to = value;
    } else if (kind == PIECE_DISK) {
        attempt->fields.disk = field;
        attempt->move.disk = value;
    } else {
        attempt->fields.step = field;
    }
    progress.passed_peg = progress.passed_peg || (kind <= PIECE_TO && value != PEG_NONE);
    progress.passed_field = true;
    progress.piece++;
    return match_from(attempt, progress, rest);
}

/* Tries the names that the text starts with: the longest first and, of those, the one in the same case. */
static bool match_names(Attempt *attempt, Progress progress, Span text, size_t prefix, const Name *names,
                        size_t count, size_t first_value) {
    const Span digits = without_leading_zeros(span_after(text, prefix));
    size_t found[MAX_CANDIDATES];
    size_t ranks[MAX_CANDIDATES];
    size_t candidates = 0;
    for (size_t i = 0; i < count && candidates < MAX_CANDIDATES && digits.size > 0; i++) {
        if (to_lower(names[i].text[0]) != to_lower(digits.data[0]) || names[i].size == 0 ||
            !span_alike(name_span(&names[i]), span_head(digits, names[i].size))) {
            continue;
        }
        const size_t rank =
            2U * names[i].size + span_equal(name_span(&names[i]), span_head(digits, names[i].size));
        size_t at = candidates++;
        for (; at > 0 && ranks[at - 1] < rank; at--) {
            found[at] = found[at - 1];
            ranks[at] = ranks[at - 1];
        }
        found[at] = i;
        ranks[at] = rank;
    }
    for (size_t i = 0; i < candidates; i++) {
        const size_t size = (size_t)(digits.data - text.data) + names[found[i]].size;
        if (accept_field(attempt, progress, text, size, (uint8_t)(first_value + found[i]))) {
            return true;
        }
    }
    return false;
}

static bool match_disk_names(Attempt *attempt, Progress progress, Span text, size_t prefix, size_t offset) {
    const Reading *reading = attempt->reading;
    const Game largest_game = {reading->puzzle, reading->names.most_size[reading->puzzle], MIN_PEGS};
    const Disk first = game_largest_disk(largest_game);
    return match_names(attempt, progress, text, prefix, &reading->names.disks[reading->puzzle][first],
                       game_disk_count(largest_game), offset + first);
}

/* The letters that the pattern glues to {disk}: the d of a planner's d1. */
static Span disk_prefix(const Pattern *pattern) {
    for (size_t i = 1; i < pattern->piece_count; i++) {
        if (pattern->pieces[i].kind == PIECE_DISK && !pattern->pieces[i].spaced) {
            const Span before = piece_wording(pattern, &pattern->pieces[i - 1]);
            size_t start = before.size;
            while (start > 0 && is_letter(before.data[start - 1])) {
                start--;
            }
            return span_after(before, start);
        }
    }
    return span_of("");
}

static bool match_peg_names(Attempt *attempt, Progress progress, Span text) {
    if (match_names(attempt, progress, text, 0, attempt->reading->names.pegs, attempt->reading->named_pegs,
                    0)) {
        return true;
    }
    const Span prefix = disk_prefix(attempt->pattern);
    return prefix.size > 0 && span_alike(span_head(text, prefix.size), prefix) &&
           match_disk_names(attempt, progress, text, prefix.size, PEG_OF_DISK);
}

/* A name that the reading does not have: a word, or a lone mark where the pattern's next wording follows. */
static bool match_stranger(Attempt *attempt, Progress progress, Span text, uint8_t value) {
    const Piece *next = piece_after(attempt, progress);
    const bool phrase = attempt->latitude == NAMES_PHRASES && value == PEG_NONE;
    Span rest = text;
    Glyph glyph = glyph_take(&rest);
    if (glyph == GLYPH_MARK && !(text.data[0] == '-' && glyph_peek(rest) == GLYPH_DIGIT)) {
        return attempt->pattern->letters > 0 &&
               accept_field(attempt, progress, text, text.size - rest.size, value);
    }
    for (;; glyph = glyph_take(&rest)) {
        const size_t size = text.size - rest.size;
        const bool more =
            glyph_is_solid(glyph_peek(rest)) ||
            (phrase && span_starts(rest, " ") && glyph_is_solid(glyph_peek(span_after(rest, 1))));
        if (size > MAX_NAME_BYTES) {
            attempt->overlong = attempt->overlong || progress.wording > 0 || progress.passed_peg;
            return false;
        }
        const bool may_stop =
            !more || (next != NULL ? !next->spaced || glyph_peek(rest) == GLYPH_BLANK : !phrase);
        if (glyph != GLYPH_BLANK && may_stop && accept_field(attempt, progress, text, size, value)) {
            return true;
        }
        if (!more) {
            return false;
        }
    }
}

static bool match_step(Attempt *attempt, Progress progress, Span text) {
    size_t size = 0;
    while (size < text.size && size <= MAX_NAME_BYTES && is_digit(text.data[size])) {
        size++;
    }
    attempt->overlong = attempt->overlong || size > MAX_NAME_BYTES;
    return size > 0 && size <= MAX_NAME_BYTES && accept_field(attempt, progress, text, size, 0);
}

/* As few tokens as will do. At a pattern's end, or beside another field, that is at least one. */
static bool match_wildcard(Attempt *attempt, Progress progress, Span text) {
    const Piece *next = piece_after(attempt, progress);
    progress.piece++;
    if (next != NULL && next->kind == PIECE_WORDING && match_from(attempt, progress, text)) {
        return true;
    }
    const char *const start = text.data;
    const Grain grain = next == NULL || next->spaced ? GRAIN_WORDS : GRAIN_LETTERS;
    for (Token token; *attempt->budget > 0 && token_take(&text, grain, &token) && !token.starts_line &&
                      text.data - start <= LONGEST_WILDCARD;) {
        if (match_from(attempt, progress, text)) {
            return true;
        }
    }
    return false;
}

static bool match_from(Attempt *attempt, Progress progress, Span text) {
    const Pattern *pattern = attempt->pattern;
    if (progress.piece == pattern->piece_count) {
        attempt->end = text.data;
        return true;
    }
    if (*attempt->budget == 0) {
        return false;
    }
    --*attempt->budget;
    const Piece *piece = &pattern->pieces[progress.piece];
    const Span solid = skip_blanks(text, pattern->spans_lines);
    if (solid.size == 0 || solid.data[0] == '\n') {
        return give_up(attempt, progress, true);
    }
    /* An unknown name is taken only where the blanks are as the pattern has them. */
    const bool open = attempt->latitude != NAMES_KNOWN && (!piece->spaced || solid.data != text.data);
    bool matched = false;
    switch ((PieceKind)piece->kind) {
    case PIECE_WORDING:
        return match_wording(attempt, progress, solid);
    case PIECE_ANY:
        matched = match_wildcard(attempt, progress, solid);
        break;
    case PIECE_STEP:
        matched = match_step(attempt, progress, solid);
        break;
    case PIECE_DISK:
        matched = match_disk_names(attempt, progress, solid, 0, 0) ||
                  (open && match_stranger(attempt, progress, solid, DISK_UNKNOWN));
        break;
    case PIECE_FROM:
    case PIECE_TO:
        matched = match_peg_names(attempt, progress, solid) ||
                  (open && match_stranger(attempt, progress, solid, PEG_NONE));
        break;
    }
    return matched || give_up(attempt, progress, false);
}

bool attempt_match(Attempt *attempt, Span text) {
    if (!match_from(attempt, (Progress){0}, text)) {
        return false;
    }
    if (attempt->fields.from.size == 0) {
        attempt->move.from = (uint8_t)(PEG_OF_DISK + attempt->move.disk);
    }
    return true;
}
