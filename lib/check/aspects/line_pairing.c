#include "line_pairing.h"

#include "huger/check/aspects/flaws.h"

/* Other words stand in Done!'s place where no Done! follows. */
static Pairing pair_with_ending(const NextLines *next) {
    const bool ending_follows = memchr(next->got_kinds.data, EVENT_DONE, next->got_kinds.size) != NULL;
    if (ending_follows || flaw_of_extra(next->got) == FLAW_PROMPT) {
        return LINE_EXTRA;
    }
    return next->has_ended ? LINES_PAIRED : LINES_UNDECIDED;
}

/* Other words stand in a banner's place where the game comes next. */
static Pairing pair_with_banner(const NextLines *next) {
    const Span kinds = next->got_kinds;
    const EventKind following = kinds.size > 1 ? (EventKind)kinds.data[1] : EVENT_END;
    if (following == EVENT_CELLS || following == EVENT_MOVES) {
        return LINES_PAIRED;
    }
    /* A line is text until the rest of it has been read. */
    const bool following_may_change = following == EVENT_TEXT && kinds.size == 2 && !next->has_ended;
    return following_may_change ? LINES_UNDECIDED : LINE_EXTRA;
}

static Pairing pair_text(const NextLines *next) {
    const bool is_blank = span_trim(next->got).size == 0;
    if (is_blank) {
        return LINE_EXTRA;
    }
    /* A line that was not read as its kind is known by its words. */
    if (next->wanted_kind == EVENT_TEXT || flaws_are_slight(next->wanted, next->got)) {
        return LINES_PAIRED;
    }
    if (next->wanted_kind == EVENT_DONE) {
        return pair_with_ending(next);
    }
    return next->wanted_kind == EVENT_BANNER ? pair_with_banner(next) : LINE_EXTRA;
}

Pairing lines_pair(const NextLines *next) {
    const EventKind wanted = next->wanted_kind;
    const EventKind got = next->got.size == 0 ? EVENT_END : (EventKind)next->got_kinds.data[0];
    const bool wants_blank_line =
        next->wanted.size > 0 && span_trim(next->wanted).size == 0 && wanted != EVENT_CELLS;
    if (wants_blank_line && got != EVENT_END) {
        return span_trim(next->got).size == 0 ? LINES_PAIRED : LINE_MISSING;
    }
    if (got == EVENT_TEXT) {
        return pair_text(next);
    }
    if (got == wanted) {
        return LINES_PAIRED;
    }
    const bool is_state_too_many = got == EVENT_CELLS && wanted != EVENT_BANNER;
    return is_state_too_many || wanted == EVENT_END ? LINE_EXTRA : LINE_MISSING;
}
