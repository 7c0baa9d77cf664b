#include "huger/read/states/holdings.h"

enum {
    MOST_WORDS_BETWEEN = 3,
    OF_OTHER_TIMES = SENSE_SOURCE | SENSE_TARGET | SENSE_DOUBT,
    OF_MOVING = SENSES_OF_DIRECTION | SENSE_MOVE | SENSE_MOVES | SENSE_STEP
};

/* A number is a peg only after a word for one. */
static int peg_of(const Token *token, Senses before, const Reading *reading) {
    const bool may_be = token->kind == TOKEN_WORD || (token->kind == TOKEN_NUMBER && (before & SENSE_PEG));
    const int peg = may_be ? name_find(reading->names.pegs, reading->pegs, token->text) : -1;
    return peg >= 0 && span_equal(token->text, name_span(&reading->names.pegs[peg])) ? peg : -1;
}

/* Leaves out the rest of a label such as "A (bottom to top):". */
static Tokens after_aside(Tokens text) {
    for (size_t i = 1; i + 1 < text.count && token_is_mark(text.items, "("); i++) {
        if (token_is_mark(&text.items[i], ")")) {
            return tokens_between(text, token_is_mark(&text.items[i + 1], ":") ? i + 1 : 0, text.count);
        }
    }
    return text;
}

/* Takes a list of numbers off the text. Returns their disks, or none unless all are disks. */
static uint64_t take_disks(Tokens *text, const Reading *reading) {
    uint64_t disks = 0;
    bool all = true;
    for (; text->count > 0; *text = tokens_between(*text, 1, text->count)) {
        const Token *token = text->items;
        if (token->kind == TOKEN_NUMBER) {
            const Disk disk = names_find_disk(&reading->names, reading->puzzle, token->text);
            all &= disk != DISK_UNKNOWN;
            disks |= disk == DISK_UNKNOWN ? 0 : UINT64_C(1) << (disk - DISK_FIRST);
        } else if (!token_is_mark(token, ",'\"") && !span_is(token->text, "and")) {
            break;
        }
    }
    return all && __builtin_popcountll(disks) > 1 ? disks : 0;
}

/* What stands between a peg and a list, in either order. */
typedef struct {
    Senses senses;
    size_t words;
    bool labels; /* by a colon or a bracket */
    bool parts;  /* by a comma or the like */
} Gap;

static bool says_that_it_holds(Gap gap, bool peg_first) {
    return gap.words <= MOST_WORDS_BETWEEN && !(gap.senses & OF_MOVING) && !gap.parts &&
           ((gap.senses & SENSE_IS) || (peg_first && (gap.words == 0 || gap.labels)));
}

bool holding_find(Tokens text, const Reading *reading, Remark *remark) {
    if (tokens_senses(text) & OF_OTHER_TIMES) {
        return false;
    }
    const Token *const first = text.items;
    int peg = -1;
    uint64_t disks = 0;
    bool after_peg = false;
    Gap gap = {0};
    while (text.count > 0) {
        const Token *token = text.items;
        const int named = peg_of(token, token > first ? token[-1].senses : 0, reading);
        if (named < 0 && token->kind != TOKEN_NUMBER) {
            gap =
                (Gap){gap.senses | token->senses, gap.words + token_is_solid(token),
                      gap.labels || token_is_mark(token, ":=[|"), gap.parts || token_is_mark(token, ",;.)")};
            text = tokens_between(text, 1, text.count);
            continue;
        }
        if (named < 0) {
            disks = take_disks(&text, reading);
        } else {
            text = after_aside(tokens_between(text, 1, text.count));
        }
        const int holder = named >= 0 ? named : peg;
        if (holder >= 0 && disks != 0 && says_that_it_holds(gap, named < 0)) {
            *remark = (Remark){REMARK_HOLDING, {.to = (uint8_t)holder}, .disks = disks};
            return true;
        }
        /* In "A, B, C: 3 2 1" the numbers are no one peg's. */
        const bool listed = after_peg && gap.words <= 1 && !gap.labels;
        peg = listed || (gap.senses & SENSES_OF_DIRECTION) ? -1 : named;
        after_peg = named >= 0;
        disks = after_peg ? 0 : disks;
        gap = (Gap){0};
    }
    return false;
}
