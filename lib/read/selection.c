#include "selection.h"

#include "huger/memory.h"
#include "matcher.h"

#include <stdlib.h>
#include <sys/param.h>

enum { TELLING_LETTERS = 8 };

/* How another wording's rows lie among the main one's. */
typedef struct {
    bool alternates;
    bool repeats; /* it says the same moves again, row by row or as a second list */
    bool starts_before;
    bool ends_after;
    bool shares_disks;
} Layout;

/* What one row of a wording is worth. Calls and narration can outnumber the moves several times over. */
static uint32_t row_merit(const Wording *wording) {
    uint32_t merit = wording->cued ? 300 : 200;
    merit += wording->disk != NO_COLUMN ? 20 : 0;
    merit /= wording->has_helper ? 5 : 1;
    merit /= wording->narrates ? 6 : 1;
    merit /= wording->from == NO_COLUMN ? 2 : 1;
    return merit * 4 / (4 + (uint32_t)wording->loose_words);
}

static uint32_t merit_of(const Wording *wording, size_t rows) {
    return row_merit(wording) * (10 * (uint32_t)rows - 7);
}

static bool same_pegs(const Wording *a, size_t a_row, const Wording *b, size_t b_row) {
    const Token *x = a->group.rows[a_row].tokens;
    const Token *y = b->group.rows[b_row].tokens;
    if (a->from == NO_COLUMN || b->from == NO_COLUMN) {
        return span_alike(x[a->to].text, y[b->to].text);
    }
    /* "Between A and B" has no direction. */
    const bool turned = a->cued && !b->cued && span_alike(x[a->to].text, y[b->from].text);
    return span_alike(x[a->to].text, y[turned ? b->from : b->to].text) &&
           span_alike(x[a->from].text, y[turned ? b->to : b->from].text);
}

static bool shares_disks(const Wording *main, const Wording *other) {
    Tally disks = {0};
    for (size_t i = 0; main->disk != NO_COLUMN && i < main->group.count; i++) {
        tally_add(&disks, main->group.rows[i].tokens[main->disk].text, 1);
    }
    size_t shared = 0;
    for (size_t i = 0; other->disk != NO_COLUMN && i < other->group.count; i++) {
        shared += tally_count(&disks, other->group.rows[i].tokens[other->disk].text) > 0;
    }
    return 2 * shared > other->group.count;
}

static Layout layout_of(const Wording *main, const Wording *other) {
    const Group ours = main->group;
    const Group theirs = other->group;
    size_t changes = 0;
    size_t in_step = 0;
    size_t echoes = 0;
    for (size_t i = 0, next = 0; i < theirs.count; i++) {
        const size_t before = next;
        while (next < ours.count && ours.rows[next].index < theirs.rows[i].index) {
            next++;
        }
        changes += next == before ? 0 : i == 0 ? 1 : 2;
        changes += i + 1 == theirs.count && next < ours.count;
        in_step += i < ours.count && same_pegs(main, i, other, i);
        echoes += (next > 0 && same_pegs(main, next - 1, other, i)) ||
                  (next < ours.count && same_pegs(main, next, other, i));
    }
    const size_t rows = ours.count + theirs.count;
    const bool alternates = rows >= 3 && 10 * changes >= 8 * (rows - 1);
    /* A second list that differs anywhere is a second answer, and must not go unchecked. */
    const bool same_list = alternates || in_step == MIN(ours.count, theirs.count);
    const size_t most = MAX(same_list ? in_step : 0, echoes);
    const bool starts_before = theirs.rows[0].index < ours.rows[0].index;
    const bool ends_after = theirs.rows[theirs.count - 1].index > ours.rows[ours.count - 1].index;
    return (Layout){.alternates = alternates,
                    .repeats = 10 * most >= 8 * theirs.count && 3 * theirs.count >= 2 * ours.count,
                    .starts_before = starts_before,
                    .ends_after = ends_after,
                    .shares_disks = shares_disks(main, other)};
}

static bool narrates_beside(const Wording *main, const Wording *other) {
    return (other->narrates && !main->narrates) || (other->has_helper && !main->has_helper);
}

static uint64_t step_of(const Wording *wording, size_t row) {
    uint64_t step = 0;
    for (size_t i = 0; i < wording->group.rows[row].count; i++) {
        if (wording->roles[i] == ROLE_STEP) {
            span_to_number(wording->group.rows[row].tokens[i].text, &step);
        }
    }
    return step;
}

/* Among numbered moves, a longer line that fills no gap in their numbers is a heading or a remark. */
static bool is_an_aside(const Wording *main, const Wording *other) {
    const Row *row = other->group.rows;
    if (other->group.count > 1 || main->group.count < 3 || row->count <= main->group.rows->count) {
        return false;
    }
    uint64_t before = 0;
    uint64_t after = UINT64_MAX;
    for (size_t i = 0; i < main->group.count; i++) {
        const uint64_t step = step_of(main, i);
        if (i > 0 && step <= step_of(main, i - 1)) {
            return false;
        }
        before = main->group.rows[i].index < row->index ? step : before;
        after = main->group.rows[i].index > row->index ? MIN(after, step) : after;
    }
    for (size_t i = 0; i < row->count; i++) {
        uint64_t number = 0;
        if (span_to_number(row->tokens[i].text, &number) && number > before && number < after &&
            (number == before + 1 || number + 1 == after)) {
            return false;
        }
    }
    return true;
}

/* A base case alternates with the other moves. Any other wording needs to look like a move in itself. */
static bool is_more_moves(const Wording *main, const Wording *other, Layout layout, Found found) {
    const size_t rows = other->group.count;
    if (rows == 1 && found == FOUND_BROKEN && other->group.rows->count < main->group.rows->count) {
        return false; /* a move that was cut off */
    }
    if (layout.repeats || layout.alternates) {
        return !layout.repeats && (rows > 1 || !other->narrates);
    }
    if (narrates_beside(main, other)) {
        return false;
    }
    if (rows > 1) {
        const bool as_many = rows + 2 >= main->group.count;
        return (other->cued || as_many) &&
               !(layout.starts_before && layout.shares_disks && !other->disk_cued);
    }
    const bool inside = !layout.starts_before && !layout.ends_after;
    return found == FOUND_MOVE || (other->cued && (inside || other->disk_cued));
}

/* A lone line that holds a whole move is a move with something before it, unless the wording is slight. */
static bool must_be_skipped(const Wording *other, Layout layout, Found found, const Match *match) {
    if (found == FOUND_NOTHING || other->group.count > 1) {
        return found != FOUND_NOTHING;
    }
    if (found != FOUND_MOVE) {
        return other->narrates;
    }
    const bool whole = match->move.disk != DISK_UNKNOWN;
    const bool at_start = match->text.data == other->group.rows->tokens->text.data;
    if (at_start) {
        return layout.starts_before || !whole;
    }
    return !whole || match->pattern->letters < TELLING_LETTERS || (other->has_helper && layout.starts_before);
}

/* Longer patterns go first, so that a shorter one does not take the start of their lines. */
static void add_pattern(Reading *reading, const Pattern *pattern) {
    size_t at = reading->pattern_count++;
    for (; at > 0 && reading->patterns[at - 1].piece_count < pattern->piece_count; at--) {
        reading->patterns[at] = reading->patterns[at - 1];
    }
    reading->patterns[at] = *pattern;
}

static bool add_wording(Reading *reading, const Wording *wording, PatternUse use) {
    Pattern pattern;
    if (reading->pattern_count == MAX_PATTERNS || !wording_to_pattern(wording, use, &pattern)) {
        return false;
    }
    add_pattern(reading, &pattern);
    return true;
}

/* A skip pattern must never hide a move. */
static void add_skip(Reading *reading, const Wording *main, const Wording *other) {
    Reading *trial = memory_copy(reading, sizeof *reading);
    Match match;
    trial->pattern_count = 0;
    if (add_wording(trial, other, PATTERN_SKIP) &&
        matcher_find_in(trial, row_text(main->group.rows), &match) != FOUND_SKIP) {
        add_wording(reading, other, PATTERN_SKIP);
    }
    free(trial);
}

static void know_pegs(Reading *reading, const Wording *wording, Tally *pegs) {
    wording_tally_pegs(wording, pegs);
    for (reading->named_pegs = 0; reading->named_pegs < pegs->distinct && reading->named_pegs < MAX_PEGS;
         reading->named_pegs++) {
        reading->names.pegs[reading->named_pegs] = name_of(pegs->values[reading->named_pegs]);
    }
}

static bool uses_these_pegs(const Wording *wording, const Tally *pegs) {
    Tally own = {0};
    wording_tally_pegs(wording, &own);
    uint32_t shared = 0;
    uint32_t all = 0;
    for (size_t i = 0; i < own.distinct; i++) {
        shared += tally_count(pegs, own.values[i]) > 0 ? own.counts[i] : 0;
        all += own.counts[i];
    }
    return 3 * shared >= (pegs->distinct < MIN_PEGS ? 1 : 2) * all;
}

/* Returns the number of rows that it adds to the moves. */
static size_t consider(const Wording *main, const Wording *other, Reading *reading, Tally *pegs) {
    Match match;
    const Found found = matcher_find_in(reading, row_text(other->group.rows), &match);
    const Layout layout = layout_of(main, other);
    if (found == FOUND_SKIP) {
        return 0;
    }
    const bool aside = found != FOUND_MOVE && is_an_aside(main, other);
    if (aside || !is_more_moves(main, other, layout, found)) {
        if (aside || must_be_skipped(other, layout, found, &match)) {
            add_skip(reading, main, other);
        }
        reading->guards_chatter = reading->guards_chatter && other->group.count == 1 && !layout.repeats;
        return 0;
    }
    const bool says_more = found == FOUND_MOVE && other->disk_cued && match.fields.disk.size == 0;
    /* In "Move disk directly from", the word is wording; in "Move disk : from", the mark is a wrong name. */
    const bool says_less = found == FOUND_MOVE && match.move.disk == DISK_UNKNOWN &&
                           other->disk == NO_COLUMN && has_substance(match.fields.disk);
    if ((found != FOUND_MOVE || says_more || says_less) && add_wording(reading, other, PATTERN_MOVE)) {
        know_pegs(reading, other, pegs);
    }
    return other->group.count;
}

static bool pegs_take_turns(const Wording *wording) {
    Tally sources = {0};
    Tally targets = {0};
    for (size_t i = 0; wording->from != NO_COLUMN && i < wording->group.count; i++) {
        tally_add(&sources, wording->group.rows[i].tokens[wording->from].text, 1);
        tally_add(&targets, wording->group.rows[i].tokens[wording->to].text, 1);
    }
    Tally all = {0};
    wording_tally_pegs(wording, &all);
    return sources.distinct > 1 && targets.distinct > 1 &&
           all.distinct <= MIN_PEGS + (wording->group.count > 3) &&
           all.distinct < sources.distinct + targets.distinct;
}

Selection selection_make(Wording *wordings, size_t count, Reading *reading) {
    const Wording *main = NULL;
    for (size_t i = 0; i < count; i++) {
        const Wording *wording = &wordings[i];
        if (wording->credible && !wording->drawn &&
            (main == NULL || merit_of(wording, wording->group.count) > merit_of(main, main->group.count))) {
            main = wording;
        }
    }
    if (main == NULL || !add_wording(reading, main, PATTERN_MOVE)) {
        return (Selection){0};
    }
    Tally pegs = {0};
    know_pegs(reading, main, &pegs);
    reading->form = main->ambiguous ? FORM_AMBIGUOUS : FORM_WORDED;
    reading->helper_assumed = main->has_helper && !main->cued;
    reading->guards_chatter = true;
    size_t rows = main->group.count;
    Columns *columns = memory_resize(NULL, sizeof *columns);
    for (Wording *other = wordings; other < wordings + count; other++) {
        if (other == main || other->drawn) {
            continue;
        }
        columns_describe(other->group, columns);
        *other = wording_fit(columns, &pegs, &reading->names);
        if (other->is_move && (other->from != NO_COLUMN || main->from == NO_COLUMN) &&
            uses_these_pegs(other, &pegs)) {
            rows += consider(main, other, reading, &pegs);
        }
    }
    free(columns);
    return (Selection){rows,       merit_of(main, rows), main->loose_words == 0,
                       main->cued, main->narrates,       pegs_take_turns(main)};
}
