#include "huger/read/moves/repeats.h"

enum { LINES_KEPT = 8 }; /* by then a game has used three pegs and four disks */

static bool has_letter_at(Span line, size_t at) {
    return at < line.size && is_letter(line.data[at]);
}

static bool is_lone_letter(Span line, size_t at) {
    return has_letter_at(line, at) && !has_letter_at(line, at + 1) &&
           (at == 0 || !has_letter_at(line, at - 1));
}

static size_t after_digits(Span line, size_t at) {
    while (at < line.size && is_digit(line.data[at])) {
        at++;
    }
    return at;
}

static bool follows_digit(Span line, size_t at) {
    return at > 0 && is_digit(line.data[at - 1]);
}

/* This compares bytes, and not tokens as line_shape does, because its purpose is to spare the learner from
 * splitting thousands of lines. */
static bool differ_only_in_names(Span a, Span b) {
    size_t in_a = 0;
    size_t in_b = 0;
    for (;;) {
        const size_t same = span_common_prefix(span_after(a, in_a), span_after(b, in_b));
        in_a += same;
        in_b += same;
        if (in_a == a.size && in_b == b.size) {
            return true;
        }
        if (is_lone_letter(a, in_a) && is_lone_letter(b, in_b)) {
            in_a++;
            in_b++;
            continue;
        }
        const size_t end_a = after_digits(a, in_a);
        const size_t end_b = after_digits(b, in_b);
        const bool has_passed_digits = end_a > in_a || end_b > in_b;
        if (!has_passed_digits || !follows_digit(a, end_a) || !follows_digit(b, end_b)) {
            return false;
        }
        in_a = end_a;
        in_b = end_b;
    }
}

/* Bare numbers show which is the disk and which the peg only over many lines. */
static bool has_word(Span line) {
    for (size_t i = 1; i < line.size; i++) {
        if (is_letter(line.data[i - 1]) && is_letter(line.data[i])) {
            return true;
        }
    }
    return false;
}

Span repeats_erase(char *text, size_t size) {
    Span kept = {text, 0};
    Span model = {0};
    size_t repeats = 0; /* lines in a row that are like the model; 0 where it has no word */
    for (Span rest = {text, size}; rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        if (repeats > 0 && differ_only_in_names(model, line)) {
            repeats++;
        } else {
            repeats = has_word(line) ? 1 : 0;
        }
        if (repeats <= LINES_KEPT) {
            model = line;
            kept.size = size - rest.size;
        } else {
            const size_t size_with_newline = (size_t)(rest.data - line.data);
            memset(text + (line.data - text), ' ', size_with_newline);
        }
    }
    return kept;
}
