#include "boxes.h"

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"

enum { LEAST_NAMES = 2, MOST_NAMES = 3 }; /* in one move */

static const char OPENER[] = "\\boxed{";

bool boxes_are_in(Span text) {
    return span_find(text, OPENER) != NULL;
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
    buffer_text(out, is_arrow                              ? " -> "
                     : span_is(name, "\\")                 ? "\n"
                     : span_find(name, "eftarrow") != NULL ? " <- "
                                                           : " ");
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

/* Of disks and pegs. A formula for the number of moves has none, nor has a summary of several. */
static size_t count_names(Span text) {
    const bool has_list = span_count(text, '[') > 0;
    Senses senses = 0;
    size_t count = 0;
    bool is_formula = false;
    for (Span run; (run = glyphs_take_run(&text)).size > 0;) {
        const bool is_capitals = is_upper(run.data[0]) && is_upper(span_end(run)[-1]) && run.size <= 2;
        is_formula |= span_is(run, "^") || (span_is(run, "=") && !span_starts(text, ">") &&
                                            !span_starts(skip_blanks(text, true), "["));
        senses |= word_senses(run);
        count += is_capitals
                     ? run.size
                     : is_digit(run.data[0]) ||
                           (is_letter(run.data[0]) &&
                            (run.size == 1 || (word_senses(run) & (SENSES_OF_ROLE | SENSE_PLACE)) != 0));
    }
    return is_formula || (count <= MOST_NAMES && !has_list && (senses & (SENSE_MOVES | SENSE_DISKS)) != 0)
               ? 0
               : count;
}

bool could_tell_a_move(Span text) {
    return count_names(text) >= LEAST_NAMES;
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
        const size_t names = count_names(buffer_span(&plain));
        if (names >= LEAST_NAMES) {
            are_turns &= names <= MOST_NAMES;
            out->size = are_turns ? out->size : start;
            boxes.first = out->size == start ? at : boxes.first;
            boxes.end = span_end(latex);
            buffer_text(out, out->size > start ? "\n" : "");
            buffer_add(out, span_trim(buffer_span(&plain)));
        }
    }
    buffer_free(&plain);
    return boxes;
}
