#include "huger/input/glyphs.h"

#include "huger/base/unicode.h"

#include <utf8proc.h>

enum { FIRST_NON_LATIN = 0x370, FIRST_EMOJI = 0x1f000 };

static Glyph glyph_of(int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    if (category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF) {
        return GLYPH_BLANK;
    }
    if (code < FIRST_EMOJI && category > UTF8PROC_CATEGORY_NO) {
        return GLYPH_MARK;
    }
    return code < FIRST_NON_LATIN || (code >= 0x1e00 && code < 0x1f00) ? GLYPH_LOWER : GLYPH_OTHER;
}

WideGlyph glyph_peek_wide(Span text) {
    Span rest = text;
    const int32_t code = unicode_take(&rest);
    return (WideGlyph){code == NOT_UTF8 ? GLYPH_LOWER : glyph_of(code), (uint32_t)(text.size - rest.size)};
}

Span glyphs_take_run(Span *text) {
    const Span all = skip_blanks(*text, true);
    Span rest = all;
    const Glyph first = rest.size == 0 ? GLYPH_MARK : glyph_in_any_case(glyph_take(&rest));
    for (Span next = rest;
         first != GLYPH_MARK && next.size > 0 && glyph_in_any_case(glyph_take(&next)) == first;) {
        rest = next;
    }
    *text = rest;
    return span_between(all.data, rest.data);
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
