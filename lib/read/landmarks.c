#include "huger/read/landmarks.h"

#include "huger/input/glyphs.h"
#include "huger/text/trace.h"

Span landmark_header(Span line) {
    const char *hash = memchr(line.data, '#', line.size);
    const char *mark = hash == NULL ? NULL : span_find(span_between(hash, span_end(line)), TRACE_MARK);
    if (mark == NULL) {
        return span_head(line, 0);
    }
    const Span header = span_between(mark, span_end(line));
    const Span rest = span_after(header, strlen(TRACE_MARK));
    const Glyph next = glyph_peek(skip_blanks(rest, false));
    const bool whole_word = glyph_peek(rest) <= GLYPH_NEWLINE;
    const bool starts_line = skip_blanks(line, false).data == mark;
    return span_head(header, whole_word && (starts_line || next == GLYPH_DIGIT) ? header.size : 0);
}

Span landmark_banner(Span line) {
    const char *start = span_find(line, "starting");
    Span rest =
        span_after(span_between(start == NULL ? span_end(line) : start, span_end(line)), strlen("starting"));
    if (!span_is(glyphs_take_run(&rest), "at")) {
        return span_head(line, 0);
    }
    const char *end = rest.data;
    Span next;
    while ((next = glyphs_take_run(&rest)).size == 1 && is_one_of(next.data[0], ":.!*=-")) {
        end = rest.data;
    }
    /* "Starting at 0:A1" has a state on the same line; "Starting at 10:42" and "starting at peg A" have none.
     */
    const bool state_follows = span_is(next, "0") && span_starts(rest, ":");
    return next.size == 0 || state_follows ? span_between(start, end) : span_head(line, 0);
}

bool landmark_is_done(Span text) {
    Span word;
    while ((word = glyphs_take_run(&text)).size > 0 && !has_substance(word)) {
    }
    return span_is(word, "done") && !has_substance(text);
}

bool landmark_opens_record(Span line) {
    const Span bracket = span_trim(line);
    return bracket.size == 1 && bracket.data > line.data && is_one_of(bracket.data[0], "[{");
}

bool landmark_is_crash(Span text) {
    static const char *const SIGNS[] = {"Segmentation fault",  "RecursionError", "StackOverflow",
                                        "stack overflow",      "stack-overflow", "call stack size",
                                        "stack level too deep"};
    for (size_t i = 0; i < LENGTH_OF(SIGNS); i++) {
        if (memmem(text.data, text.size, SIGNS[i], strlen(SIGNS[i])) != NULL) {
            return true;
        }
    }
    return false;
}

bool landmark_is_drawing(Span text) {
    size_t strokes = 0;
    size_t others = 0;
    while (text.size > 0) {
        const char first = text.data[0];
        const Glyph glyph = glyph_take(&text);
        strokes += glyph == GLYPH_MARK && (uint8_t)first > ' ';
        others += glyph_is_solid(glyph);
    }
    return strokes >= 2 && strokes >= others;
}
