#include "huger/input/turns.h"

#include <sys/param.h>

#include "huger/input/glyphs.h"
#include "move_signs.h"

enum { LONGEST_BRACKETED_MOVE = 80 };

/* In "A: [3, 2]" and "peg 2 holds [3, 2]", the brackets hold a peg's disks. So numbers are a move only on a
 * line that names no peg before them. */
static bool follows_a_name(Span before) {
    const char *newline = before.size > 0 ? memrchr(before.data, '\n', before.size) : NULL;
    Span lead = newline != NULL ? span_between(newline + 1, span_end(before)) : before;
    lead = span_after(lead, lead.size - MIN(lead.size, LONGEST_BRACKETED_MOVE));
    const bool numbers_a_move = span_find(lead, "move") != NULL && count_move_names(lead) == 1;
    return count_move_names(lead) > 0 && !numbers_a_move;
}

static bool has_only_numbers(Span text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i]) && !is_one_of(text.data[i], ", ")) {
            return false;
        }
    }
    return true;
}

/* Adds each move that stands in square brackets, such as [A C], on a line of its own. */
static void add_bracketed_moves(Buffer *out, Span text) {
    Span rest = text;
    for (const char *open; rest.size > 0 && (open = memchr(rest.data, '[', rest.size)) != NULL;) {
        rest = span_between(open + 1, span_end(text));
        const Span reach = span_head(rest, LONGEST_BRACKETED_MOVE);
        const char *close = span_find(reach, "]");
        const Span inside = span_between(rest.data, close != NULL ? close : rest.data);
        const size_t names = count_move_names(inside);
        const bool is_a_stack = has_only_numbers(inside) && follows_a_name(span_between(text.data, open));
        if (names >= LEAST_NAMES_IN_MOVE && names <= MOST_NAMES_IN_MOVE && span_count(inside, '[') == 0 &&
            !is_a_stack) {
            buffer_text(out, out->size > 0 ? "\n" : "");
            buffer_add(out, inside);
        }
    }
}

void turns_add(Turns *turns, Span reply) {
    Buffer picked = {0};
    Buffer bracketed = {0};
    const Answer answer = answer_pick(reply, &picked);
    if (!answer.is_picked) {
        add_bracketed_moves(&bracketed, buffer_span(&picked));
    }
    const Span text = buffer_span(bracketed.size > 0 ? &bracketed : &picked);
    if (answer.is_list) {
        buffer_add(&turns->lists, text);
        buffer_char(&turns->lists, ',');
    }
    buffer_char(&turns->lists, '\n');
    buffer_add(&turns->all, text);
    buffer_char(&turns->all, '\n');
    turns->has_list |= answer.is_list;
    turns->has_words |= !answer.is_list && could_tell_a_move(text);
    /* A turn that was cut off may be followed by another, but moves that code has added stay unknown. */
    if (turns->cut != CUT_BY_CODE) {
        turns->cut = answer.cut;
    }
    buffer_free(&picked);
    buffer_free(&bracketed);
}

void turns_join(Turns *turns, Buffer *out) {
    if (turns->has_list && !turns->has_words) {
        buffer_text(out, "moves = [");
        buffer_add(out, buffer_span(&turns->lists));
        buffer_char(out, ']');
    } else {
        buffer_add(out, buffer_span(&turns->all));
    }
    buffer_free(&turns->all);
    buffer_free(&turns->lists);
}
