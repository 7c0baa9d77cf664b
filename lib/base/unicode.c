#include "huger/base/unicode.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "huger/base/memory.h"

int32_t unicode_take(Span *text) {
    utf8proc_int32_t code = (uint8_t)text->data[0];
    const utf8proc_ssize_t size = code < 0x80 ? 1
                                              : utf8proc_iterate((const utf8proc_uint8_t *)text->data,
                                                                 (utf8proc_ssize_t)text->size, &code);
    *text = span_after(*text, size > 0 ? (size_t)size : 1);
    return size > 0 ? code : NOT_UTF8;
}

enum { NO_BREAK_SPACE = 0xa0, ZERO_WIDTH_NON_JOINER = 0x200c, ZERO_WIDTH_JOINER = 0x200d };

static bool is_visible(int32_t code) {
    if (code < 0x80) {
        return code >= ' ' && code != 0x7f;
    }
    /* The joiners are part of ordinary Persian, Hindi and emoji. */
    if (code == ZERO_WIDTH_NON_JOINER || code == ZERO_WIDTH_JOINER) {
        return true;
    }
    const utf8proc_category_t category = utf8proc_category(code);
    const bool is_control = category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF;
    const bool breaks_the_line = category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
    /* The last two codes of each plane stand for no character. */
    const bool is_no_character = (code & 0xfffe) == 0xfffe;
    return !is_control && !breaks_the_line && !is_no_character && code != NO_BREAK_SPACE;
}

/* The text up to the first character that is not visible. */
static Span visible_start(Span text) {
    Span rest = text;
    for (Span next = rest; next.size > 0 && is_visible(unicode_take(&next));) {
        rest = next;
    }
    return span_between(text.data, rest.data);
}

void unicode_add_visible(Buffer *out, Span text) {
    while (text.size > 0) {
        const Span visible = visible_start(text);
        buffer_add(out, visible);
        text = span_after(text, visible.size);
        if (text.size == 0) {
            return;
        }
        const int32_t code = unicode_take(&text);
        if (code == '\t' || code == '\n') {
            buffer_text(out, code == '\t' ? "\\t" : "\\n");
        } else if (code < 0x80) {
            buffer_printf(out, "\\x%02x", (uint8_t)text.data[-1]);
        } else {
            buffer_printf(out, "\\u{%x}", (unsigned)code);
        }
    }
}

size_t unicode_character_start(Span text, size_t at) {
    while (at > 0 && at < text.size && ((uint8_t)text.data[at] & 0xc0) == 0x80) {
        at--;
    }
    return at;
}

char *unicode_excerpt(Span text, size_t most) {
    Span rest = text;
    while (rest.size > 0 && text.size - rest.size < most) {
        unicode_take(&rest);
    }
    Buffer out = {0};
    unicode_add_visible(&out, span_between(text.data, rest.data));
    buffer_text(&out, rest.size > 0 ? "..." : "");
    return buffer_take(&out);
}

bool unicode_is_plain(Span text) {
    return visible_start(text).size == text.size;
}

void unicode_add_xml(Buffer *out, Span text) {
    Buffer visible = {0};
    unicode_add_visible(&visible, text);
    for (size_t i = 0; i < visible.size; i++) {
        if (is_one_of(visible.data[i], "<>&\"'")) {
            buffer_printf(out, "&#%d;", visible.data[i]);
        } else {
            buffer_char(out, visible.data[i]);
        }
    }
    buffer_free(&visible);
}

size_t unicode_width(Span text) {
    size_t width = 0;
    while (text.size > 0) {
        const int32_t code = unicode_take(&text);
        width += code == NOT_UTF8 ? 1 : (size_t)utf8proc_charwidth(code);
    }
    return width;
}

char *unicode_composed(Span text) {
    char *copy = memory_string(text);
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)copy);
    if (composed == NULL) {
        return copy;
    }
    free(copy);
    return composed;
}
