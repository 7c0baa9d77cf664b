#include "huger/read/landmarks.h"

#include "huger/input/glyphs.h"
#include "huger/text/trace.h"

Span landmark_header(Span line) {
    const Span none = span_head(line, 0);
    const char *hash = memchr(line.data, '#', line.size);
    const char *mark = hash == NULL ? NULL : span_find(span_between(hash, span_end(line)), TRACE_MARK);
    if (mark == NULL) {
        return none;
    }
    const Span header = span_between(mark, span_end(line));
    const Span rest = span_after(header, strlen(TRACE_MARK));
    const bool is_whole_word = glyph_peek(rest) == GLYPH_BLANK || glyph_peek(rest) == GLYPH_NEWLINE;
    /* After other text, such as a prompt, only a version shows that the mark is not merely mentioned. */
    const bool starts_line = skip_blanks(line, false).data == mark;
    const bool has_version = glyph_peek(skip_blanks(rest, false)) == GLYPH_DIGIT;
    return is_whole_word && (starts_line || has_version) ? header : none;
}

Span landmark_banner(Span line) {
    const Span none = span_head(line, 0);
    const char *start = span_find(line, "starting");
    if (start == NULL) {
        return none;
    }
    Span rest = span_between(start + strlen("starting"), span_end(line));
    if (!span_is(glyphs_take_run(&rest), "at")) {
        return none;
    }
    const char *end = rest.data;
    Span next = glyphs_take_run(&rest);
    while (next.size == 1 && is_one_of(next.data[0], ":.!*=-")) {
        end = rest.data;
        next = glyphs_take_run(&rest);
    }
    /* "Starting at 0:A1" has a state on the same line. "Starting at 10:42" and "starting at peg A" have none.
     */
    const bool state_follows = span_is(next, "0") && span_starts(rest, ":");
    return next.size == 0 || state_follows ? span_between(start, end) : none;
}

bool landmark_may_be_assigned_move(Span line) {
    return span_find(line, "from") != NULL;
}

bool landmark_is_done(Span text) {
    Span word = glyphs_take_run(&text);
    while (word.size > 0 && !has_substance(word)) {
        word = glyphs_take_run(&text);
    }
    return span_is(word, "done") && !has_substance(text);
}

bool landmark_opens_record(Span line) {
    const Span bracket = span_trim(line);
    return bracket.size == 1 && bracket.data > line.data && is_one_of(bracket.data[0], "[{");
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
