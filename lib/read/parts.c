#include "parts.h"

#include "huger/read/landmarks.h"
#include "huger/read/look_ahead.h"

/* How far past the end of its first line a move may go on. */
enum { SPANNING_BYTES = 1024 };

static bool may_go_on(Span line, const Wording *wording) {
    for (size_t i = 0; i < wording->pattern_count; i++) {
        if (wording->patterns[i].spans_lines) {
            return true;
        }
    }
    return landmark_opens_record(line);
}

/* A move that starts in the first half of a long stretch has the second half to end in. The cut falls between
 * words. */
static Span first_half_of(Span text) {
    size_t size = text.size / 2;
    while (size > text.size / 4 && glyph_is_solid(glyph_peek(span_after(text, size)))) {
        size--;
    }
    return span_head(text, size);
}

Part part_next(Source *source, const Reading *reading, size_t most, Plain *plain) {
    const Span line = span_head(source_line(source, 0, LINE_REACH), most);
    const size_t line_size = line.size;
    const size_t wanted = may_go_on(line, &reading->wording) ? line_size + SPANNING_BYTES : line_size;
    const Span raw = span_head(source_peek(source, wanted), MIN(wanted, most));
    const Span text = plain_fold(plain, raw, reading->naming.keeps_forms);

    Span rest = text;
    Part part = {.text = span_cut(&rest, '\n'), .reach = span_end(text)};
    part.ends_line = line_size < LINE_REACH || raw.data[line_size - 1] == '\n';
    const bool has_newline = part.text.size < text.size;
    part.ends_input = part.ends_line && !has_newline && most == SIZE_MAX;
    if (!part.ends_line) {
        part.text = first_half_of(part.text);
    }
    return part;
}

void part_pass(Part *part, const Event *event) {
    const char *end = span_end(event->raw);
    part->text = end < span_end(part->text) ? span_between(end, span_end(part->text)) : (Span){0};
}
