#include "joined_moves.h"

#include "huger/base/buffer.h"

enum { LONGEST_NAME = 12, LONGEST_LINK = 12, LONGEST_LEAD = 40 };

/* The recursion's first moves are from `start` to `first`, from `start` to `second`, and from `first` to
 * `second`. Each is written as its lead, its source, the link and its target. */
typedef struct {
    Span start;
    Span link;
    Span first;
    Span lead;
} Guess;

static bool is_of_a_name(char c) {
    return is_letter(c) || is_digit(c);
}

static size_t longest_name_in(Span text) {
    size_t size = 0;
    while (size < MIN(text.size, LONGEST_NAME) && is_of_a_name(text.data[size])) {
        size++;
    }
    return size;
}

static bool take(Span *rest, Span wanted) {
    const bool is_there = span_equal(span_head(*rest, wanted.size), wanted);
    *rest = span_after(*rest, wanted.size);
    return is_there;
}

/* A lead may name the disk or the step, so its digits may differ. */
static bool take_lead(Span *rest, Span lead) {
    bool is_there = rest->size >= lead.size;
    for (size_t i = 0; i < lead.size && is_there; i++) {
        is_there = rest->data[i] == lead.data[i] || (is_digit(rest->data[i]) && is_digit(lead.data[i]));
    }
    *rest = span_after(*rest, lead.size);
    return is_there;
}

/* The text starts where the second move names its source. */
static bool has_next_two_moves(Span text, Guess guess) {
    if (!take(&text, guess.start) || !take(&text, guess.link)) {
        return false;
    }
    for (size_t size = 1; size <= longest_name_in(text); size++) {
        const Span second = span_head(text, size);
        Span rest = span_after(text, size);
        if (!span_equal(second, guess.first) && take_lead(&rest, guess.lead) && take(&rest, guess.first) &&
            take(&rest, guess.link) && take(&rest, second)) {
            return true;
        }
    }
    return false;
}

/* The text starts where the first move names its target, which runs into the next move. */
static bool fits_after_link(Span text, Guess guess) {
    for (size_t size = 1; size < longest_name_in(text); size++) {
        guess.first = span_head(text, size);
        for (size_t lead = 0; lead <= LONGEST_LEAD; lead++) {
            guess.lead = span_head(span_after(text, size), lead);
            if (has_next_two_moves(span_after(text, size + lead), guess)) {
                return true;
            }
        }
    }
    return false;
}

static bool occurs_in(Span text, Span part) {
    return memmem(text.data, text.size, part.data, part.size) != NULL;
}

bool has_joined_moves(Span text) {
    for (; text.size > 0; text = span_after(text, 1)) {
        Guess guess = {.start = span_head(text, longest_name_in(text))};
        const Span rest = span_after(text, guess.start.size);
        for (size_t size = 1; size <= LONGEST_LINK && guess.start.size > 0; size++) {
            guess.link = span_head(rest, size);
            /* The second move begins as the first does. Asking for that first rules out most text quickly. */
            if (!occurs_in(rest, span_between(text.data, span_end(guess.link)))) {
                break;
            }
            if (fits_after_link(span_after(rest, size), guess)) {
                return true;
            }
        }
    }
    return false;
}
