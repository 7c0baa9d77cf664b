#include <stdlib.h>

#include "huger/base/choice.h"
#include "huger/base/unicode.h"
#include "huger/text/allowance.h"

static Span without(Span text, const char *marks) {
    while (text.size > 0 && *text.data != '\0' && strchr(marks, *text.data) != NULL) {
        text = span_after(text, 1);
    }
    return text;
}

static bool take_peg(Span *text, uint64_t *peg) {
    const Span rest = without(*text, "0123456789");
    const bool fine = span_to_number(span_head(*text, text->size - rest.size), peg);
    *text = without(rest, " \t");
    return fine;
}

static bool take_move(Span *text, uint32_t pegs, MoveSet *moves, Buffer *why) {
    char *shown = unicode_excerpt(span_cut(&(Span){text->data, text->size}, ','), 20);
    uint64_t from = 0;
    uint64_t to = 0;
    const bool has_dash = take_peg(text, &from) && (span_starts(*text, "-") || span_starts(*text, ">"));
    *text = without(*text, "-> \t");
    const size_t before = why->size;
    if (!has_dash || !take_peg(text, &to) || span_starts(*text, "-")) {
        const char *nearest =
            choice_nearest(span_of(shown), (const char *const[]){"adjacent", "cyclic", NULL});
        buffer_printf(why,
                      nearest != NULL ? "'%s' is not a move; did you mean '%s'?"
                                      : "'%s' is not a move; give adjacent, cyclic, or a list such as "
                                        "0-1,1-2,2-0, with pegs counted from 0",
                      shown, nearest);
    } else if (from >= pegs || to >= pegs) {
        buffer_printf(why, "'%s' names a peg that is not there: the %u pegs are 0 to %u", shown, pegs,
                      pegs - 1);
    } else if (from == to) {
        buffer_printf(why, "'%s' starts and ends on one peg", shown);
    } else {
        *moves |= move_bit(from, to);
    }
    free(shown);
    return why->size == before;
}

bool allowance_parse(Span text, uint32_t pegs, Allowance *allowance, Buffer *why) {
    text = span_trim(text);
    *allowance = (Allowance){.kind = span_is(text, "adjacent") ? ALLOW_ADJACENT
                                     : span_is(text, "cyclic") ? ALLOW_CYCLIC
                                                               : ALLOW_LISTED};
    while (allowance->kind == ALLOW_LISTED && (text.size > 0 || allowance->listed == 0)) {
        if (!take_move(&text, pegs, &allowance->listed, why)) {
            return false;
        }
        text = without(text, ",; \t");
    }
    return true;
}

MoveSet allowance_barred(Allowance allowance, uint32_t pegs) {
    MoveSet allowed = allowance.kind == ALLOW_UNSET ? moves_among(pegs) : allowance.listed;
    for (uint32_t peg = 0; peg < pegs; peg++) {
        const uint32_t next = (peg + 1) % pegs;
        allowed |= allowance.kind == ALLOW_CYCLIC                 ? move_bit(peg, next)
                   : allowance.kind == ALLOW_ADJACENT && next > 0 ? move_bit(peg, next) | move_bit(next, peg)
                                                                  : 0;
    }
    return moves_among(pegs) & ~allowed;
}

void allowance_write(Buffer *out, Game game) {
    const char *separator = "";
    for (uint32_t from = 0; from < game.pegs; from++) {
        for (uint32_t to = 0; to < game.pegs; to++) {
            if (from != to && (game.barred & move_bit(from, to)) == 0) {
                buffer_printf(out, "%s%u-%u", separator, from, to);
                separator = ",";
            }
        }
    }
}
