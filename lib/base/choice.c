#include "huger/base/choice.h"

#include "huger/base/unicode.h"

#include <stdlib.h>

enum { LONGEST_COMPARED = 32 };

int choice_find(Span word, const char *const *choices) {
    for (int i = 0; choices[i] != NULL; i++) {
        if (span_is(word, choices[i])) {
            return i;
        }
    }
    return -1;
}

/* Edit distance, where swapping two neighbours is one slip. */
static size_t slips_between(Span a, Span b) {
    size_t slips[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            size_t best = slips[i - 1][j - 1] + (to_lower(a.data[i - 1]) != b.data[j - 1]);
            best = MIN(best, MIN(slips[i - 1][j], slips[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1]) {
                best = MIN(best, slips[i - 2][j - 2] + 1);
            }
            slips[i][j] = best;
        }
    }
    return slips[a.size][b.size];
}

const char *choice_nearest(Span word, const char *const *choices) {
    const char *nearest = NULL;
    size_t fewest = word.size / 3 + 2;
    for (; *choices != NULL && word.size > 1 && word.size <= LONGEST_COMPARED; choices++) {
        const Span choice = span_head(span_of(*choices), LONGEST_COMPARED);
        const bool shortened = word.size >= 3 && span_alike(span_head(choice, word.size), word);
        const size_t slips = shortened ? 1 : slips_between(word, choice);
        if (slips < fewest) {
            fewest = slips;
            nearest = *choices;
        }
    }
    return nearest;
}

void choice_explain(Buffer *out, const char *what, Span word, const char *const *choices) {
    char *shown = unicode_excerpt(word, LONGEST_COMPARED);
    buffer_printf(out, "unknown %s '%s'", what, shown);
    free(shown);
    const char *nearest = choice_nearest(word, choices);
    if (nearest != NULL) {
        buffer_printf(out, "; did you mean '%s'?", nearest);
    }
    for (size_t i = 0; choices[i] != NULL; i++) {
        buffer_printf(out, "%s%s", i == 0 ? " (one of: " : ", ", choices[i]);
    }
    buffer_char(out, ')');
}
