#include "huger/read/moves/pattern.h"

#include "huger/base/choice.h"
#include "huger/base/unicode.h"
#include "huger/input/plain.h"
#include "huger/input/tokens.h"

#include <ctype.h>
#include <stdlib.h>

const char *const PATTERN_FIELDS[] = {"{from}", "{to}", "{disk}", "{step}", "{*}", NULL};

/* A word in braces at the start of the text, or nothing: any other brace is wording, as in JSON. */
static Span field_at(Span text) {
    size_t size = 1;
    while (size < text.size && (is_letter(text.data[size]) || text.data[size] == '*')) {
        size++;
    }
    const bool closed = text.data[0] == '{' && size > 1 && size < text.size && text.data[size] == '}';
    return span_head(text, closed ? size + 1 : 0);
}

static Piece *last_piece(Pattern *pattern) {
    return &pattern->pieces[pattern->piece_count - 1];
}

static void add_byte(Pattern *pattern, char byte) {
    pattern->wording[pattern->wording_size++] = byte;
    last_piece(pattern)->size++;
    pattern->letters += is_letter(byte) || is_digit(byte) || (uint8_t)byte >= 0x80;
    pattern->bare = pattern->bare && is_one_of(byte, BARE_SEPARATORS);
}

static bool starts_with_escaped_byte(Span text) {
    return text.size >= 4 && span_starts(text, "\\x") && isxdigit((uint8_t)text.data[2]) &&
           isxdigit((uint8_t)text.data[3]);
}

/* Takes one character off the text, for the last piece. */
static void take_wording(Pattern *pattern, Span *text) {
    if (starts_with_escaped_byte(*text)) {
        const char digits[] = {text->data[2], text->data[3], '\0'};
        add_byte(pattern, (char)strtol(digits, NULL, 16));
        *text = span_after(*text, 4);
        return;
    }
    const char *start = text->data;
    glyph_take(text);
    for (; start < text->data; start++) {
        add_byte(pattern, *start);
    }
}

static void note_disk_stem(Pattern *pattern) {
    const Span before = piece_wording(pattern, last_piece(pattern));
    size_t letters = 0;
    while (letters < before.size && is_letter(before.data[before.size - 1 - letters])) {
        letters++;
    }
    pattern->stem_end = pattern->wording_size;
    pattern->stem_size = letters;
}

/* Takes blanks and the escape for a newline off the text. True where there were any. */
static bool take_blanks(Pattern *pattern, Span *text) {
    const char *start = text->data;
    *text = skip_blanks(*text, true);
    while (span_equal(span_head(*text, 2), span_of("\\n"))) {
        pattern->spans_lines = true;
        *text = skip_blanks(span_after(*text, 2), true);
    }
    return text->data != start;
}

static bool split_into_pieces(Span text, Pattern *pattern, Buffer *why) {
    for (;;) {
        const bool spaced = take_blanks(pattern, &text) && pattern->piece_count > 0;
        if (text.size == 0) {
            return true;
        }
        const Span field = field_at(text);
        const int kind = field.size > 0 ? choice_find(field, PATTERN_FIELDS) : PIECE_WORDING;
        if (kind < 0) {
            choice_explain(why, "field", field, PATTERN_FIELDS);
            return false;
        }
        const bool is_glued = !spaced && pattern->piece_count > 0;
        const bool continues_wording =
            is_glued && kind == PIECE_WORDING && last_piece(pattern)->kind == PIECE_WORDING;
        if (!continues_wording) {
            if (pattern->piece_count == MAX_PIECES) {
                buffer_printf(why, "it has more than %d words and fields", MAX_PIECES);
                return false;
            }
            if (kind == PIECE_DISK && is_glued) {
                note_disk_stem(pattern);
            }
            pattern->pieces[pattern->piece_count++] =
                (Piece){.kind = (uint8_t)kind, .spaced = spaced, .at = (uint16_t)pattern->wording_size};
        }
        if (kind == PIECE_WORDING) {
            take_wording(pattern, &text);
        } else {
            text = span_after(text, field.size);
        }
    }
}

size_t pattern_count_pieces(const Pattern *pattern, PieceKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < pattern->piece_count; i++) {
        count += pattern->pieces[i].kind == kind;
    }
    return count;
}

static void drop_final_stops(Pattern *pattern) {
    Piece *last = last_piece(pattern);
    while (last->size > 0 && is_one_of(pattern->wording[pattern->wording_size - 1], FINAL_STOPS)) {
        last->size--;
        pattern->wording_size--;
    }
    if (last->kind == PIECE_WORDING && last->size == 0 && pattern->piece_count > 1) {
        pattern->piece_count--;
    }
}

static bool fold_and_split(Span text, Pattern *pattern, Buffer *why) {
    Plain plain = {0};
    const Span folded = text.size > MAX_PATTERN_BYTES ? text : plain_fold(&plain, text, false);
    bool is_split = false;
    if (folded.size > MAX_PATTERN_BYTES) {
        buffer_printf(why, "it is longer than %d bytes", MAX_PATTERN_BYTES);
    } else {
        memcpy(pattern->text, text.data, text.size);
        is_split = split_into_pieces(folded, pattern, why);
    }
    plain_free(&plain);
    return is_split;
}

static bool has_fields_of_a_move(const Pattern *pattern) {
    const size_t sources = pattern_count_pieces(pattern, PIECE_FROM);
    const size_t disks = pattern_count_pieces(pattern, PIECE_DISK);
    return pattern_count_pieces(pattern, PIECE_TO) == 1 && sources <= 1 && sources + disks > 0;
}

bool pattern_parse(Span text, PatternUse use, Pattern *pattern, Buffer *why) {
    *pattern = (Pattern){.use = use, .bare = use == PATTERN_MOVE};
    if (!fold_and_split(text, pattern, why)) {
        return false;
    }
    if (use == PATTERN_SKIP) {
        if (pattern->piece_count == 0) {
            buffer_text(why, "it is empty");
        }
        return pattern->piece_count > 0;
    }
    if (!has_fields_of_a_move(pattern)) {
        buffer_text(why, "it needs {to}, and {from} or {disk}; each peg once at most");
        return false;
    }
    drop_final_stops(pattern);
    const bool opens_with_bracket = pattern->pieces[0].size > 0 && is_one_of(pattern->wording[0], "[({");
    pattern->spans_lines |= opens_with_bracket;
    return true;
}

bool pattern_of_moves(Span text, Pattern *pattern) {
    Buffer why = {0};
    const bool parses = pattern_parse(text, PATTERN_MOVE, pattern, &why);
    buffer_free(&why);
    return parses;
}

void pattern_add_wording(Buffer *text, Span wording) {
    while (wording.size > 0) {
        const char *start = wording.data;
        unicode_take(&wording);
        const bool opens_field = *start == '{' && field_at(span_between(start, span_end(wording))).size > 0;
        if (*start != '\\' && !opens_field && unicode_is_plain(span_between(start, wording.data))) {
            buffer_add(text, span_between(start, wording.data));
            continue;
        }
        for (; start < wording.data; start++) {
            buffer_printf(text, "\\x%02x", (uint8_t)*start);
        }
    }
}
