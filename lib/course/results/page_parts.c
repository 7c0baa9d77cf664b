#include "page_parts.h"

Span page_part(Span page, const char *opening, const char *closing) {
    const char *start = span_find(page, opening);
    if (start == NULL) {
        return (Span){0};
    }
    start += strlen(opening);
    const char *end = span_find(span_between(start, span_end(page)), closing);
    return end != NULL ? span_between(start, end) : (Span){0};
}

bool page_replace_part(Buffer *page, const char *opening, const char *closing, const char *html) {
    const Span old = buffer_span(page);
    const Span part = page_part(old, opening, closing);
    if (part.data == NULL) {
        return false;
    }
    Buffer changed = {0};
    buffer_add(&changed, span_between(old.data, part.data - strlen(opening)));
    buffer_text(&changed, html);
    buffer_add(&changed, span_between(span_end(part) + strlen(closing), span_end(old)));
    buffer_free(page);
    *page = changed;
    return true;
}
