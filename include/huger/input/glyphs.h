/* Plain text, a character or a run of like characters at a time. */
#ifndef HUGER_GLYPHS_H
#define HUGER_GLYPHS_H

#include "huger/base/span.h"

typedef enum {
    GLYPH_BLANK,
    GLYPH_NEWLINE,
    GLYPH_MARK,
    GLYPH_DIGIT,
    GLYPH_UPPER, /* ASCII capitals */
    GLYPH_LOWER, /* ASCII small letters, other Latin letters, and bytes that are not UTF-8 */
    GLYPH_OTHER  /* letters of other scripts */
} Glyph;

typedef struct {
    Glyph glyph;
    uint32_t size;
} WideGlyph;

/* The character outside ASCII that the text starts with. */
WideGlyph glyph_peek_wide(Span text);

/* Takes one character off non-empty `text`. */
static inline Glyph glyph_take(Span *text) {
    const char c = text->data[0];
    if ((uint8_t)c >= 0x80) {
        const WideGlyph wide = glyph_peek_wide(*text);
        *text = span_after(*text, wide.size);
        return wide.glyph;
    }
    *text = (Span){text->data + 1, text->size - 1};
    if (is_letter(c) || is_digit(c)) {
        return is_digit(c) ? GLYPH_DIGIT : is_upper(c) ? GLYPH_UPPER : GLYPH_LOWER;
    }
    return c == '\n' ? GLYPH_NEWLINE : c == ' ' || (c >= '\t' && c <= '\r') ? GLYPH_BLANK : GLYPH_MARK;
}

/* GLYPH_NEWLINE at the end of the text. */
static inline Glyph glyph_peek(Span text) {
    return text.size == 0 ? GLYPH_NEWLINE : glyph_take(&text);
}

static inline bool glyph_is_solid(Glyph glyph) {
    return glyph >= GLYPH_DIGIT;
}

static inline Glyph glyph_in_any_case(Glyph glyph) {
    return glyph == GLYPH_UPPER ? GLYPH_LOWER : glyph;
}

/* Takes blanks, and then one mark or a run of digits or of one script's letters. Empty at the end. */
Span glyphs_take_run(Span *text);

/* The same, for a loop. It is false at the end. */
static inline bool glyphs_next_run(Span *text, Span *run) {
    *run = glyphs_take_run(text);
    return run->size > 0;
}

static inline Span skip_blanks(Span text, bool newlines_too) {
    for (Span rest = text; rest.size > 0; text = rest) {
        const Glyph glyph = glyph_take(&rest);
        if (glyph != GLYPH_BLANK && !(newlines_too && glyph == GLYPH_NEWLINE)) {
            break;
        }
    }
    return text;
}

/* True where the text has a letter or a digit. */
bool has_substance(Span text);

/* A number, one character, two capitals or III: what a peg or disk is usually called. */
bool is_short_name(Span text);

/* 007 as 7; other text as it is. */
Span without_leading_zeros(Span text);

#endif
