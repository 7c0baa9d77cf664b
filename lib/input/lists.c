#include "huger/input/lists.h"

#include "huger/input/glyphs.h"

enum { CHUNK_BYTES = 64 * 1024, OPENER_BYTES = 64 };

/* What follows the first `moves = [` that starts within `within` bytes; NULL data where there is none. */
static Span after_opener(Span text, size_t within) {
    const char *const limit = span_end(span_head(text, within));
    const char *const end = span_end(text);
    for (const char *at = text.data; (at = memmem(at, (size_t)(end - at), "moves", 5)) != NULL && at < limit;
         at++) {
        const Span sign = skip_blanks(span_head(span_between(at + 5, end), OPENER_BYTES - 5), false);
        const Span bracket = skip_blanks(span_after(sign, 1), true);
        if (span_starts(sign, "=") && span_starts(bracket, "[")) {
            return span_between(bracket.data + 1, end);
        }
    }
    return (Span){0};
}

bool lists_are_in(Span text) {
    while ((text = after_opener(text, text.size)).data != NULL) {
        const Span first = skip_blanks(text, true);
        if (first.size > 0 && first.data[0] != ']' && first.data[0] != '.') {
            return true;
        }
    }
    return false;
}

Span lists_without_comment(Span line) {
    for (size_t i = 0; i < line.size; i++) {
        if (line.data[i] == '#' || (line.data[i] == '/' && span_starts(span_after(line, i), "//"))) {
            return span_head(line, i);
        }
    }
    return line;
}

static uint64_t find_end(Source *source) {
    bool in_comment = false;
    int64_t depth = 1;
    for (Span text; (text = source_peek(source, 1)).size > 0; source_consume(source, text.size)) {
        for (size_t i = 0; i < text.size; i++) {
            const char c = text.data[i];
            in_comment = c == '#' || c == '/' || (in_comment && c != '\n');
            depth += in_comment ? 0 : (c == '[') - (c == ']');
            if (depth == 0 || (!in_comment && c == '`')) {
                return source_offset(source) + i;
            }
        }
    }
    return source_offset(source);
}

bool lists_find_last(Source *source, ListPlace *place) {
    source_keep(source);
    uint64_t lines = 0;
    for (Span text; (text = source_peek(source, CHUNK_BYTES + OPENER_BYTES)).size > 0;) {
        const Span rest = after_opener(span_head(text, CHUNK_BYTES + OPENER_BYTES), CHUNK_BYTES);
        const Span passed =
            rest.data != NULL ? span_between(text.data, rest.data) : span_head(text, CHUNK_BYTES);
        lines += span_count(passed, '\n');
        source_consume(source, passed.size);
        if (rest.data != NULL) {
            *place = (ListPlace){.start = source_offset(source), .lines_before = lines};
        }
        if (source_offset(source) > MAX_LIST_INPUT_BYTES) {
            return false;
        }
    }
    source_seek(source, place->start);
    place->end = find_end(source);
    source_seek(source, place->start);
    return true;
}
