#include "huger/read/moves/repeats.h"

enum { LINES_KEPT = 8 }; /* by then a game has used three pegs and four disks */

static bool is_lone_letter(Span line, size_t at) {
    return is_letter(line.data[at]) && (at == 0 || !is_letter(line.data[at - 1])) &&
           (at + 1 == line.size || !is_letter(line.data[at + 1]));
}

static bool are_alike(Span a, Span b) {
    size_t i = 0;
    size_t j = 0;
    for (;;) {
        const size_t same = span_common_prefix(span_after(a, i), span_after(b, j));
        i += same;
        j += same;
        if (i == a.size && j == b.size) {
            return true;
        }
        if (i < a.size && j < b.size && is_lone_letter(a, i) && is_lone_letter(b, j)) {
            i++, j++;
            continue;
        }
        const size_t before = i + j;
        while (i < a.size && is_digit(a.data[i])) {
            i++;
        }
        while (j < b.size && is_digit(b.data[j])) {
            j++;
        }
        if (i + j == before || i == 0 || j == 0 || !is_digit(a.data[i - 1]) || !is_digit(b.data[j - 1])) {
            return false;
        }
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
    size_t count = 0;
    for (Span rest = {text, size}; rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        count = count > 0 && are_alike(model, line) ? count + 1 : has_word(line);
        if (count <= LINES_KEPT) {
            model = line;
            kept.size = size - rest.size;
        } else {
            memset(text + (line.data - text), ' ', line.size + 1 - (span_end(line) == text + size));
        }
    }
    return kept;
}
