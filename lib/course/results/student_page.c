/* A student's feedback, with the instructor's decision. */
#include <stdlib.h>

#include "class_view.h"
#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/render/web/page.h"

/* No text of a student's can look like these, as its < is escaped. */
static const char OPENING[] = "<!--decision-->";
static const char CLOSING[] = "<!--/decision-->";
static const char HEADING_END[] = "</h1>\n";

static void add_decision(Buffer *out, const ClassView *class, const StudentRow *row) {
    buffer_printf(out, "Your instructor has set your score: %.10g of %.10g points.%s%s", row->decided_score,
                  class->max_score, *row->comment != '\0' ? " " : "", row->comment);
}

void write_student_text(Buffer *out, const ClassView *class, const StudentRow *row) {
    if (row->is_decided) {
        add_decision(out, class, row);
        buffer_text(out, "\n\nBefore that, the automatic check said:\n");
    }
    buffer_text(out, row->report);
}

bool write_student_page(Buffer *out, const ClassView *class, const StudentRow *row) {
    char *path = memory_printf("%s/feedback/%s.html", class->folder, row->page);
    Buffer stored = {0};
    const bool is_lost =
        !file_read_small(path, SIZE_MAX, &stored) || span_find(buffer_span(&stored), HEADING_END) == NULL;
    if (is_lost) {
        stored.size = 0;
        page_begin(&stored, class->title, class->visuals);
        page_add_element(&stored, "h1", "", span_of(class->title));
        page_add_element(&stored, "pre", "tabindex=\"0\"", span_of(row->report));
        page_end(&stored, false);
    }
    const Span page = buffer_span(&stored);
    const char *place = span_find(page, HEADING_END) + strlen(HEADING_END);
    Span rest = span_between(place, span_end(page));
    const char *old_end = span_starts(rest, OPENING) ? span_find(rest, CLOSING) : NULL;
    rest = old_end != NULL ? span_between(old_end + strlen(CLOSING), span_end(page)) : rest;
    buffer_add(out, span_between(page.data, place));
    if (row->is_decided) {
        Buffer text = {0};
        add_decision(&text, class, row);
        buffer_printf(out, "%s<style>.decision + p { display: none; }</style>", OPENING);
        page_add_element(out, "p", "class=\"advice decision\"", buffer_span(&text));
        buffer_text(out, CLOSING);
        buffer_free(&text);
    }
    buffer_add(out, rest);
    const bool differs = is_lost || !span_equal(page, buffer_span(out));
    buffer_free(&stored);
    free(path);
    return differs;
}

void unlink_student_page(Buffer *page) {
    static const char LINK_END[] = "</nav>\n";
    const char *link = span_find(buffer_span(page), "<nav>");
    const char *end = span_find(buffer_span(page), LINK_END);
    if (link != NULL && end > link) {
        const Span rest = span_between(end + strlen(LINK_END), page->data + page->size);
        memmove(page->data + (link - page->data), rest.data, rest.size);
        page->size = (size_t)(link - page->data) + rest.size;
    }
}
