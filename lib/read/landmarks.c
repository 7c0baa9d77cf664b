#include "landmarks.h"

#include "huger/trace.h"
#include "tokens.h"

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
    Token token;
    if (!token_take(&rest, GRAIN_WORDS, &token) || !span_is(token.text, "at")) {
        return span_head(line, 0);
    }
    const char *end = rest.data;
    while (token_take(&rest, GRAIN_WORDS, &token) && token_is_mark(&token, ":.!*=-")) {
        end = rest.data;
    }
    /* "Starting at 0:A1" has a state on the same line; "Starting at 10:42" and "starting at peg A" have none.
     */
    const bool state_follows = span_is(token.text, "0") && span_starts(rest, ":");
    return token.text.size == 0 || state_follows ? span_between(start, end) : span_head(line, 0);
}

bool landmark_is_done(Span text) {
    size_t seen = 0;
    for (Token token; token_take(&text, GRAIN_WORDS, &token);) {
        if (token.kind != TOKEN_MARK && (seen++ > 0 || !span_is(token.text, "done"))) {
            return false;
        }
    }
    return seen > 0;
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
