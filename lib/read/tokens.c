#include "tokens.h"

#include "huger/unicode.h"

#include <utf8proc.h>

enum { ESCAPE = 0x1b, LONGEST_ESCAPE = 64, FIRST_NON_LATIN = 0x370 };

static void take_escape(Span *text) {
    size_t size = 1;
    if (text->size > 1 && text->data[1] == '[') {
        for (size = 2; size < text->size && size < LONGEST_ESCAPE && text->data[size] >= ' ';) {
            if (text->data[size++] >= '@') {
                break;
            }
        }
    } else if (text->size > 2 && text->data[1] == '(' && is_letter(text->data[2])) {
        size = 3; /* `tput sgr0` starts by choosing a character set */
    }
    *text = span_after(*text, size);
}

static Glyph classify(int32_t code) {
    if (code == NOT_UTF8) {
        return GLYPH_LOWER;
    }
    const utf8proc_category_t category = utf8proc_category(code);
    if (category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF) {
        return GLYPH_BLANK;
    }
    const bool emoji = code >= 0x1f000;
    if (!emoji && (category > UTF8PROC_CATEGORY_NO || code == 0xfe0f)) {
        return GLYPH_MARK;
    }
    return code < FIRST_NON_LATIN || (code >= 0x1e00 && code < 0x1f00) ? GLYPH_LOWER : GLYPH_OTHER;
}

Glyph glyph_take(Span *text) {
    const char c = text->data[0];
    if ((uint8_t)c >= 0x80) {
        return classify(unicode_take(text));
    }
    if (c == ESCAPE) {
        take_escape(text);
        return GLYPH_BLANK;
    }
    text->data++;
    text->size--;
    if (is_letter(c)) {
        return is_upper(c) ? GLYPH_UPPER : GLYPH_LOWER;
    }
    if (is_digit(c)) {
        return GLYPH_DIGIT;
    }
    if (c == '\n') {
        return GLYPH_NEWLINE;
    }
    return c == ' ' || (c >= '\t' && c <= '\r') ? GLYPH_BLANK : GLYPH_MARK;
}

Glyph glyph_peek(Span text) {
    return text.size == 0 ? GLYPH_NEWLINE : glyph_take(&text);
}

Span skip_blanks(Span text, bool newlines_too) {
    for (Span rest = text; rest.size > 0; text = rest) {
        const Glyph glyph = glyph_take(&rest);
        if (glyph != GLYPH_BLANK && !(newlines_too && glyph == GLYPH_NEWLINE)) {
            break;
        }
    }
    return text;
}

static bool continues(Glyph first, Glyph next, Grain grain) {
    if (first == GLYPH_MARK || (grain == GRAIN_LETTERS && first != GLYPH_DIGIT)) {
        return false;
    }
    const bool both_latin =
        (first == GLYPH_UPPER || first == GLYPH_LOWER) && (next == GLYPH_UPPER || next == GLYPH_LOWER);
    return first == next || (grain == GRAIN_WORDS && both_latin);
}

/* BMove, from a program that forgot its newlines. */
static bool runs_into_a_word(Span text) {
    return text.size >= 4 && is_upper(text.data[0]) && is_upper(text.data[1]) &&
           glyph_peek(span_after(text, 2)) == GLYPH_LOWER && glyph_peek(span_after(text, 3)) == GLYPH_LOWER;
}

bool token_take(Span *text, Grain grain, Token *token) {
    const Span on_this_line = skip_blanks(*text, false);
    Span rest = skip_blanks(on_this_line, true);
    *token = (Token){.text = span_head(rest, 0),
                     .spaced = rest.data != text->data,
                     .starts_line = rest.data != on_this_line.data};
    *text = rest;
    if (rest.size == 0) {
        return false;
    }
    const bool lone = runs_into_a_word(rest);
    const Glyph first = glyph_take(&rest);
    do {
        *text = rest;
    } while (!lone && rest.size > 0 && continues(first, glyph_take(&rest), grain));
    token->text = span_between(token->text.data, text->data);
    token->kind = first == GLYPH_MARK ? TOKEN_MARK : first == GLYPH_DIGIT ? TOKEN_NUMBER : TOKEN_WORD;
    return true;
}

bool has_substance(Span text) {
    while (text.size > 0) {
        if (glyph_is_solid(glyph_take(&text))) {
            return true;
        }
    }
    return false;
}

bool token_is_mark(const Token *token, const char *marks) {
    return token->kind == TOKEN_MARK && is_one_of(token->text.data[0], marks);
}

bool starts_with_a_digit(Span text) {
    const int32_t code = text.size == 0 ? NOT_UTF8 : unicode_take(&text);
    return code != NOT_UTF8 && utf8proc_category(code) == UTF8PROC_CATEGORY_ND;
}

bool is_short_name(Span text) {
    if (text.size == 0 || span_is_digits(span_after(text, text.data[0] == '-'))) {
        return text.size > 0;
    }
    if ((text.size == 2 && is_upper(text.data[0]) && is_upper(text.data[1])) || span_is(text, "ii") ||
        span_is(text, "iii")) {
        return true;
    }
    glyph_take(&text);
    return text.size == 0;
}

Span without_leading_zeros(Span text) {
    while (text.size > 1 && text.data[0] == '0' && is_digit(text.data[1])) {
        text = span_after(text, 1);
    }
    return text;
}
