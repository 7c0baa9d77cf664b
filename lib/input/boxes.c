#include "boxes.h"

#include "huger/input/glyphs.h"
#include "move_signs.h"

static const char OPENER[] = "\\boxed{";

bool boxes_are_in(Span text) {
    return text.size > 0 && memchr(text.data, '{', text.size) != NULL && span_find(text, OPENER) != NULL;
}

/* Up to the brace that closes it, or to the end. */
static Span inside(Span text) {
    size_t size = 0;
    for (size_t depth = 1; size < text.size; size++) {
        depth += (size_t)(text.data[size] == '{') - (text.data[size] == '}');
        if (depth == 0) {
            break;
        }
    }
    return span_head(text, size);
}

static void add_command(Buffer *out, Span *rest) {
    size_t size = 0;
    while (size < rest->size && is_letter(rest->data[size])) {
        size++;
    }
    const Span name = span_head(*rest, size > 0 ? size : 1);
    *rest = span_after(*rest, name.size);
    while ((span_is(name, "begin") || span_is(name, "end")) && span_starts(*rest, "{")) {
        *rest = span_after(*rest, inside(span_after(*rest, 1)).size + 2);
    }
    const bool is_arrow =
        span_is(name, "to") || span_is(name, "mapsto") || span_find(name, "ightarrow") != NULL;
    if (is_arrow) {
        buffer_text(out, " -> ");
    } else if (span_find(name, "eftarrow") != NULL) {
        buffer_text(out, " <- ");
    } else {
        buffer_char(out, span_is(name, "\\") ? '\n' : ' ');
    }
}

static void add_plain(Buffer *out, Span latex) {
    while (latex.size > 0) {
        const char c = latex.data[0];
        latex = span_after(latex, 1);
        if (c == '\\') {
            add_command(out, &latex);
        } else if (c != '{' && c != '}') {
            buffer_char(out, (char)(is_one_of(c, "&~$") ? ' ' : c));
        }
    }
}

bool boxes_hold_a_move(Span text) {
    Buffer moves = {0};
    const bool holds = boxes_take(text, &moves).first != NULL;
    buffer_free(&moves);
    return holds;
}

Boxes boxes_take(Span text, Buffer *out) {
    Boxes boxes = {0};
    Buffer plain = {0};
    const size_t start = out->size;
    bool are_turns = true;
    for (const char *at; (at = span_find(text, OPENER)) != NULL; plain.size = 0) {
        text = span_between(at + strlen(OPENER), span_end(text));
        const Span latex = inside(text);
        boxes.is_open = latex.size == text.size;
        text = span_after(text, latex.size);
        add_plain(&plain, latex);
        const size_t names = count_move_names(buffer_span(&plain));
        if (names < LEAST_NAMES_IN_MOVE) {
            continue;
        }
        are_turns &= names <= MOST_NAMES_IN_MOVE;
        if (are_turns && out->size > start) {
            buffer_char(out, '\n');
        } else {
            out->size = start;
            boxes.first = at;
        }
        boxes.end = span_end(latex);
        buffer_add(out, span_trim(buffer_span(&plain)));
    }
    buffer_free(&plain);
    return boxes;
}
