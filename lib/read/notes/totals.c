#include "huger/read/notes/totals.h"
#include <sys/param.h>

enum { MOST_CLOSING_WORDS = 2, OPENING_TOKENS = 16 };

/* Leaves out marks and an aside in brackets at the end. */
static Tokens without_ending(Tokens text) {
    for (size_t i = text.count; text.count > 0 && i-- > 1;) {
        if (token_is_mark(&text.items[i], "(") &&
            tokens_solid_count(tokens_between(text, 0, MIN(i, OPENING_TOKENS))) > 1) {
            const Tokens before = tokens_between(text, 0, i);
            const Token *last = &before.items[i - 1];
            text = last->kind == TOKEN_NUMBER ||
                           (i > 1 && last[-1].kind == TOKEN_NUMBER && (last->senses & SENSE_MOVES))
                       ? before
                       : text;
        }
    }
    while (text.count > 0 && !token_is_solid(&text.items[text.count - 1])) {
        text.count--;
    }
    return text;
}

const Token *total_find_size(Tokens text) {
    for (size_t i = 0; i < text.count; i++) {
        const Token *token = &text.items[i];
        const size_t next = i + 1 + (i + 2 < text.count && token_is_mark(token + 1, "-"));
        const Senses after = next < text.count ? text.items[next].senses : 0;
        if (token->kind == TOKEN_NUMBER &&
            (((after & (SENSE_DISK | SENSE_DISKS)) && !(after & SENSE_MOVES)) ||
             (i >= 2 && token_is_mark(token - 1, "=") && (token[-2].senses & SENSE_SIZE)))) {
            return token;
        }
    }
    return NULL;
}

/* What the words since the last number or comma say. */
static Senses label_of(Tokens text, size_t at) {
    size_t first = at;
    while (first > 0 && !token_is_mark(&text.items[first - 1], ",;|.")) {
        first--;
    }
    return tokens_senses(tokens_between(text, first, at));
}

/* A count that was worked out by pow() is printed as 7.0. */
static Token as_count(Token token) {
    Span decimals = token.text;
    const Span whole = span_cut(&decimals, '.');
    return span_is(without_leading_zeros(decimals), "0") && span_is_digits(whole)
               ? (Token){whole, .kind = TOKEN_NUMBER}
               : token;
}

static Total total_at_end(Tokens text, bool asked, bool closing) {
    const Senses senses = tokens_senses(text);
    const bool listed = text.count > 1 && token_is_mark(&text.items[1], ",|-");
    text = without_ending(text);
    size_t at = text.count;
    while (at > 0 && text.items[at - 1].kind != TOKEN_NUMBER && text.items[at - 1].kind != TOKEN_FIGURE) {
        at--;
    }
    const Token *size = total_find_size(text);
    if (at-- == 0 || as_count(text.items[at]).kind != TOKEN_NUMBER || &text.items[at] == size) {
        return (Total){0};
    }
    const Token *number = &text.items[at];
    const Tokens after = tokens_between(text, at + 1, text.count);
    const Senses label = label_of(text, at);
    const bool operand =
        at >= 2 && token_is_mark(number - 1, "-+*/^") &&
        (number[-2].kind == TOKEN_FIGURE || number[-2].is_short || token_is_mark(number - 2, ")}"));
    const bool labelled = at > 0 && !token_is_solid(number - 1);
    const Token count = as_count(*number);
    Total total = {true, number->text.data[0] == '-', token_value(&count),
                   size == NULL ? 0 : token_value(size), .of_shortest = (senses & SENSE_SHORTEST) != 0};
    if (operand ||
        (at > 0 && (number[-1].senses & (SENSE_DISK | SENSE_PEG | SENSE_STEP)) && after.count == 0)) {
        return (Total){0};
    }
    if (after.count > 0) {
        /* "7 moves", "7 total moves", "7 moves in all"; and "7 moves were made", where that is all it says.
         */
        const size_t words = tokens_solid_count(after) - 1;
        const Senses ending = tokens_senses(after);
        const bool closes = words == 0 || (words <= MOST_CLOSING_WORDS &&
                                           (at == 0 || (ending & (SENSE_TOTAL | SENSE_NARRATION))));
        total.guessed = !(ending & SENSE_MOVES);
        total.stated = !(ending & SENSE_OTHER) && closes &&
                       (!total.guessed || (closing && ending == 0 && !(label & SENSE_OTHER)));
    } else if (tokens_solid_count(text) == 1) {
        total.unsure = true;
        total.stated = !asked && !listed && text.count == 1;
    } else {
        const bool of_disks = size == NULL && (label & SENSE_DISKS);
        const bool counts = (label & SENSE_MOVES) ||
                            ((label & (SENSE_TOTAL | SENSE_SHORTEST)) && (!of_disks || (label & SENSE_MOVE)));
        total.unsure = (size == NULL && (label & (SENSE_DISKS | SENSE_SIZE | SENSE_PROMPT))) ||
                       (!labelled && !(number[-1].senses & (SENSE_IS | SENSE_MOVES)));
        total.guessed = !counts;
        total.stated = !(label & SENSE_OTHER) &&
                       (counts || (closing && labelled && !of_disks &&
                                   !(label & (SENSE_PROMPT | SENSE_DISK | SENSE_PEG | SENSE_STEP))));
    }
    if (number->kind == TOKEN_FIGURE) { /* as times and averages are too */
        total.stated &= !total.guessed && ((label | tokens_senses(after)) & SENSE_MOVES);
        total.guessed = !(label & (SENSE_TOTAL | SENSE_SHORTEST));
    }
    return total;
}

Total total_find(Tokens text, bool asked, bool closing) {
    Total total = total_at_end(text, asked, closing);
    if (total.stated || (tokens_senses(text) & (SENSE_DOUBT | SENSE_PROMPT))) {
        return total;
    }
    /* A sentence with several counts works something out. */
    size_t counts = 0;
    const Token *size = total_find_size(text);
    for (size_t i = 1; i < text.count; i++) {
        if ((text.items[i].senses & SENSE_MOVES) && text.items[i - 1].kind == TOKEN_NUMBER && counts++ == 0) {
            total = total_at_end(tokens_between(text, 0, i + 1), false, closing);
            total.size = size == NULL ? 0 : token_value(size);
            total.in_prose = true;
        }
    }
    total.stated &= counts == 1;
    return total;
}
