#include "huger/course/download/html_text.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "huger/base/choice.h"
#include "huger/base/memory.h"

enum { LONGEST_ENTITY = 10, NO_BREAK_SPACE = 0xa0 };

/* Returns how much of the text it was. */
static size_t add_entity(Buffer *out, Span text) {
    static const char *const NAMES[] = {"lt",   "gt",   "amp",   "quot",  "apos", "nbsp",
                                        "rarr", "larr", "ndash", "mdash", NULL};
    static const int32_t CODES[] = {'<', '>', '&', '"', '\'', ' ', 0x2192, 0x2190, 0x2013, 0x2014};
    Span rest = span_head(span_after(text, 1), LONGEST_ENTITY);
    char *name = memory_string(span_cut(&rest, ';'));
    const int known = choice_find(span_of(name), NAMES);
    const bool is_hex = span_starts(span_of(name), "#x");
    const long code = known >= 0     ? CODES[known]
                      : *name == '#' ? strtol(name + 1 + is_hex, NULL, is_hex ? 16 : 10)
                                     : 0;
    const bool is_entity = code > 0 && code <= INT32_MAX && utf8proc_codepoint_valid((int32_t)code);
    out->size += (size_t)utf8proc_encode_char(!is_entity               ? '&'
                                              : code == NO_BREAK_SPACE ? ' '
                                                                       : (int32_t)code,
                                              (uint8_t *)buffer_reserve(out, 4));
    const size_t size = is_entity ? strlen(name) + 2 : 1;
    free(name);
    return size;
}

void html_add_text(Buffer *out, Span html) {
    static const char *const BLOCKS[] = {"p", "div", "li", "tr", "pre", "h2", "h3", "h4", NULL};
    static const char *const UNSHOWN[] = {"title", "style", "script", "h1", NULL};
    bool is_shown = true;
    bool keeps_blanks = false;
    while (html.size > 0) {
        const bool at_margin = out->size == 0 || out->data[out->size - 1] == '\n';
        if (*html.data == '<') {
            Span tag = span_after(span_cut(&html, '>'), 1);
            const bool closes = span_starts(tag, "/");
            Span name = tag;
            span_next_field(&tag, "/ \t\n", &name);
            is_shown = choice_find(name, UNSHOWN) >= 0 ? closes : is_shown;
            keeps_blanks = span_is(name, "pre") ? !closes : keeps_blanks;
            buffer_text(out, span_is(name, "br") || (!at_margin && choice_find(name, BLOCKS) >= 0) ? "\n"
                             : closes && span_is(name, "td")                                       ? " "
                                                                                                   : "");
        } else if (is_shown && *html.data == '&') {
            html = span_after(html, add_entity(out, html));
        } else {
            buffer_add(out, span_head(html, is_shown && (keeps_blanks || !at_margin ||
                                                         !is_one_of(*html.data, " \t\r\n"))));
            html = span_after(html, 1);
        }
    }
}
