#include "format_fault.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

#include <stdlib.h>

enum { SHOWN_BEFORE = 60, SHOWN_BYTES = 100, MOST_SHOWN_BLANKS = 4 };

static const char ELLIPSIS[] = "...";

/* The line from `start`, with any blanks or newline that are invisible at the difference spelled out. */
static char *excerpt_of(Span line, size_t start, size_t differs_at) {
    if (line.size == 0) {
        return memory_printf("(nothing)");
    }
    const Span text = line_without_newline(line);
    size_t end = text.size;
    while (end > differs_at && text.data[end - 1] == ' ') {
        end--;
    }
    Buffer out = {0};
    if (start > 0) {
        buffer_text(&out, ELLIPSIS);
    }
    char *excerpt = unicode_excerpt(span_after(span_head(text, end), start), SHOWN_BYTES);
    buffer_text(&out, excerpt);
    free(excerpt);
    if (span_after(text, start).size <= SHOWN_BYTES) {
        buffer_repeat(&out, "\\x20", MIN(text.size - end, MOST_SHOWN_BLANKS));
    }
    if (line_has_newline(line) && differs_at == text.size) {
        buffer_text(&out, "\\n");
    }
    return buffer_take(&out);
}

static char *message_of(Span wanted, Span got, size_t differs_at, bool ends_too_early) {
    if (wanted.size == 0) {
        return memory_printf("the expected output has %s",
                             ends_too_early ? "this line only at the goal" : "no such line");
    }
    if (got.size == 0) {
        return memory_printf("the expected output has another line here");
    }
    return memory_printf("this line differs from the expected one at column %zu",
                         unicode_width(span_head(wanted, differs_at)) + 1);
}

Fault *format_fault_new(Span wanted, Span got, uint64_t step, uint64_t line, bool ends_too_early) {
    const size_t differs_at = unicode_character_start(wanted, span_common_prefix(wanted, got));
    const size_t start = unicode_character_start(wanted, differs_at - MIN(differs_at, SHOWN_BEFORE));
    Fault *fault = fault_new(FAULT_WRONG_FORMAT, step, line, span_of(""),
                             message_of(wanted, got, differs_at, ends_too_early));
    fault->expected = excerpt_of(wanted, start, differs_at);
    fault->got = excerpt_of(got, start, differs_at);
    fault->column =
        unicode_width(span_after(span_head(wanted, differs_at), start)) + (start > 0 ? strlen(ELLIPSIS) : 0);
    return fault;
}
