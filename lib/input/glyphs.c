#include "huger/input/glyphs.h"

#include "huger/base/unicode.h"

#include <utf8proc.h>

enum { FIRST_NON_LATIN = 0x370, FIRST_EMOJI = 0x1f000 };

Glyph glyph_take_wide(Span *text) {
    const int32_t code = unicode_take(text);
    if (code == NOT_UTF8) {
        return GLYPH_LOWER;
    }
    const utf8proc_category_t category = utf8proc_category(code);
    if (category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF) {
        return GLYPH_BLANK;
    }
    if (code < FIRST_EMOJI && category > UTF8PROC_CATEGORY_NO) {
        return GLYPH_MARK;
    }
    return code < FIRST_NON_LATIN || (code >= 0x1e00 && code < 0x1f00) ? GLYPH_LOWER : GLYPH_OTHER;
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

Span glyphs_take_run(Span *text) {
    Span rest = *text = skip_blanks(*text, true);
    const char *start = rest.data;
    const Glyph first = rest.size == 0 ? GLYPH_MARK : glyph_in_any_case(glyph_take(&rest));
    do {
        *text = rest;
    } while (first != GLYPH_MARK && rest.size > 0 && glyph_in_any_case(glyph_take(&rest)) == first);
    return span_between(start, text->data);
}

bool has_substance(Span text) {
    while (text.size > 0) {
        if (glyph_is_solid(glyph_take(&text))) {
            return true;
        }
    }
    return false;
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
