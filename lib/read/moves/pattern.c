#include "huger/read/moves/pattern.h"

#include "huger/base/choice.h"
#include "huger/base/unicode.h"
#include "huger/input/glyphs.h"
#include "huger/input/plain.h"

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

static void add_byte(Pattern *pattern, char byte) {
    pattern->wording[pattern->wording_size++] = byte;
    pattern->pieces[pattern->piece_count - 1].size++;
    pattern->letters += is_letter(byte) || is_digit(byte) || (uint8_t)byte >= 0x80;
    pattern->bare = pattern->bare && is_one_of(byte, ",;|-:.");
}

static void take_wording(Pattern *pattern, Span *text) {
    if (span_starts(*text, "\\x") && text->size >= 4 && isxdigit((uint8_t)text->data[2]) &&
        isxdigit((uint8_t)text->data[3])) {
        add_byte(pattern, (char)strtol((char[]){text->data[2], text->data[3], '\0'}, NULL, 16));
        *text = span_after(*text, 4);
        return;
    }
    const char *start = text->data;
    glyph_take(text);
    for (; start < text->data; start++) {
        add_byte(pattern, *start);
    }
}

static void note_stem(Pattern *pattern) {
    const Span before = piece_wording(pattern, &pattern->pieces[pattern->piece_count - 1]);
    pattern->stem_end = pattern->wording_size;
    for (pattern->stem_size = 0;
         pattern->stem_size < before.size && is_letter(before.data[before.size - 1 - pattern->stem_size]);) {
        pattern->stem_size++;
    }
}

static bool split_into_pieces(Span text, Pattern *pattern, Buffer *why) {
    for (bool spaced = false; text.size > 0;) {
        const bool newline = span_equal(span_head(text, 2), span_of("\\n"));
        const Span rest = newline ? span_after(text, 2) : skip_blanks(text, true);
        if (rest.data != text.data) {
            pattern->spans_lines = pattern->spans_lines || newline;
            spaced = pattern->piece_count > 0;
            text = rest;
            continue;
        }
        const Span field = field_at(text);
        const int kind = field.size > 0 ? choice_find(field, PATTERN_FIELDS) : PIECE_WORDING;
        if (kind < 0) {
            choice_explain(why, "field", field, PATTERN_FIELDS);
            return false;
        }
        if (kind != PIECE_WORDING || spaced || pattern->piece_count == 0 ||
            pattern->pieces[pattern->piece_count - 1].kind != PIECE_WORDING) {
            if (pattern->piece_count == MAX_PIECES) {
                buffer_printf(why, "it has more than %d words and fields", MAX_PIECES);
                return false;
            }
            if (kind == PIECE_DISK && !spaced && pattern->piece_count > 0) {
                note_stem(pattern);
            }
            pattern->pieces[pattern->piece_count++] =
                (Piece){(uint8_t)kind, spaced, (uint16_t)pattern->wording_size, 0};
        }
        if (kind == PIECE_WORDING) {
            take_wording(pattern, &text);
        }
        text = span_after(text, field.size);
        spaced = false;
    }
    return true;
}

size_t pattern_count_pieces(const Pattern *pattern, PieceKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < pattern->piece_count; i++) {
        count += pattern->pieces[i].kind == kind;
    }
    return count;
}

/* A sentence is the same move without its full stop. */
static void drop_final_stop(Pattern *pattern) {
    Piece *last = &pattern->pieces[pattern->piece_count - 1];
    while (last->size > 0 && is_one_of(pattern->wording[pattern->wording_size - 1], ".,;!")) {
        last->size--;
        pattern->wording_size--;
    }
    pattern->piece_count -= last->kind == PIECE_WORDING && last->size == 0 && pattern->piece_count > 1;
}

bool pattern_parse(Span text, PatternUse use, Pattern *pattern, Buffer *why) {
    *pattern = (Pattern){.use = use, .bare = use == PATTERN_MOVE};
    Plain plain = {0};
    const Span folded = text.size > MAX_PATTERN_BYTES ? text : plain_fold(&plain, text, false);
    if (folded.size > MAX_PATTERN_BYTES) {
        buffer_printf(why, "it is longer than %d bytes", MAX_PATTERN_BYTES);
    } else {
        memcpy(pattern->text, text.data, text.size);
    }
    const bool split = folded.size <= MAX_PATTERN_BYTES && split_into_pieces(folded, pattern, why);
    plain_free(&plain);
    if (!split) {
        return false;
    }
    if (use == PATTERN_SKIP) {
        buffer_text(why, pattern->piece_count == 0 ? "it is empty" : "");
        return pattern->piece_count > 0;
    }
    const size_t sources = pattern_count_pieces(pattern, PIECE_FROM);
    const size_t disks = pattern_count_pieces(pattern, PIECE_DISK);
    if (pattern_count_pieces(pattern, PIECE_TO) != 1 || sources > 1 || sources + disks == 0) {
        buffer_text(why, "it needs {to}, and {from} or {disk}; each peg once at most");
        return false;
    }
    drop_final_stop(pattern);
    pattern->spans_lines =
        pattern->spans_lines || (pattern->pieces[0].size > 0 && is_one_of(pattern->wording[0], "[({"));
    return true;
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
