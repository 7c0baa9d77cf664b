#include "huger/read/moves/pattern_learner.h"

#include "hidden_names.h"
#include "huger/base/memory.h"
#include "huger/read/moves/matcher.h"
#include "row_wording.h"

#include <stdlib.h>

enum { RAREST_WORDING = 32, MOST_WORDINGS = 5, MOST_OTHER_GROUPS = 512 };

/* What each row of a wording is worth. The group of rows that is worth the most is the main wording. */
enum {
    MERIT_OF_BARE_ROW = 1000,
    MERIT_OF_WORDED_ROW = 2000,
    MERIT_OF_CUED_ROW = 3000,
    MERIT_OF_SECOND_CUE = 100,
    MERIT_OF_DISK = 200,
    MOST_MERIT = MERIT_OF_CUED_ROW + MERIT_OF_SECOND_CUE + MERIT_OF_DISK
};

/* One way to cut the window into rows, and its best wording. */
typedef struct {
    Tokens tokens;
    Group rows;
    RowWording main;
    uint64_t merit;
} Cutting;

typedef struct {
    Span window;
    const Names *names;
    Tally given_pegs;
    Columns columns; /* of the group at hand; it is too large to copy */
    Cutting best;
} PatternSearch;

/* The first row counts for little, since any line at all makes a group of one. */
static uint64_t merit_of_rows(uint64_t merit_of_one, Group group) {
    return merit_of_one * (10 * MIN(group.count, SAMPLED_ROWS) - 7);
}

static uint64_t merit_of(const RowWording *wording) {
    const PegColumns pegs = wording->pegs;
    if (!row_wording_tells_move(wording) || !pegs.is_credible) {
        return 0;
    }
    uint64_t merit = wording->is_bare ? MERIT_OF_BARE_ROW : MERIT_OF_WORDED_ROW;
    if (pegs.has_cue) {
        merit = MERIT_OF_CUED_ROW + (pegs.both_have_cues ? MERIT_OF_SECOND_CUE : 0);
    }
    if (row_wording_names_disk(wording)) {
        merit += MERIT_OF_DISK;
    }
    /* Calls, narration and the rows of a drawing can each outnumber the moves several times over. */
    if (wording->names_helper) {
        merit /= 5;
    }
    if (wording->narrates) {
        merit /= 6;
    }
    if (!row_wording_names_source(wording)) {
        merit /= 3;
    } else if (wording->group.count > FEW_ROWS && !pegs.take_turns) {
        merit /= 4;
    }
    return merit_of_rows(merit, wording->group);
}

/* True where a block names the pegs and the disk on different lines, so that no one line tells the move. */
static bool needs_several_lines(const RowWording *wording) {
    const Tokens row = wording->group.rows->tokens;
    bool has_begun = false;
    bool is_on_later_line = false;
    Senses words_before = 0;
    for (size_t i = 0; i < wording->length; i++) {
        const uint8_t role = wording->roles[i];
        const bool is_name = role == PIECE_DISK ? (words_before & SENSE_DISK) != 0 : piece_is_name(role);
        is_on_later_line |= has_begun && row.items[i].starts_line;
        if (is_name && is_on_later_line) {
            return true;
        }
        has_begun |= is_name;
        words_before |= row.items[i].senses;
    }
    return false;
}

/* Any two neighbouring lines with a peg each make a block, so it takes more to show that they are one move.
 */
static bool is_move_in_block(const RowWording *wording) {
    const PegColumns pegs = wording->pegs;
    if (!row_wording_tells_move(wording) || !row_wording_names_source(wording) ||
        !needs_several_lines(wording)) {
        return false;
    }
    const bool target_has_lead_in = pegs.has_cue || !wording->group.rows->tokens.items[pegs.to].starts_line;
    const bool take_turns_in_words = pegs.take_turns && target_has_lead_in && !wording->is_bare;
    const bool is_short_game =
        wording->group.count <= FEW_ROWS && pegs.has_cue && row_wording_names_disk(wording);
    return pegs.both_have_cues || take_turns_in_words || is_short_game;
}

static bool may_be_main(const PatternSearch *search, const RowWording *wording, KnownNames names,
                        RowKind kind) {
    if (kind == ROWS_OF_BLOCKS) {
        const bool has_whole_wording = search->best.merit > 0 && row_wording_names_source(&search->best.main);
        return is_move_in_block(wording) && (wording->group.count > 1 || !has_whole_wording);
    }
    /* Names that are cut out of the middle of words turn up by chance. */
    if (names.glued) {
        return wording->pegs.take_turns || wording->pegs.has_cue || wording->is_bare;
    }
    return true;
}

static void free_cutting(Cutting *cutting) {
    free(cutting->tokens.items);
    free(cutting->rows.rows);
}

static void try_cutting(PatternSearch *search, KnownNames names, RowKind kind) {
    Cutting cutting = {0};
    tokens_split(&cutting.tokens, search->window, names);
    cutting.rows = rows_of(cutting.tokens, kind);
    Group rest = cutting.rows;
    for (Group group; group_next(&rest, &group);) {
        const bool could_win = merit_of_rows(MOST_MERIT, group) > MAX(cutting.merit, search->best.merit);
        if (!could_win) {
            continue;
        }
        columns_describe(group, &search->columns);
        const RowWording wording = row_wording_fit(&search->columns, &search->given_pegs, search->names);
        if (merit_of(&wording) > cutting.merit && may_be_main(search, &wording, names, kind)) {
            cutting.main = wording;
            cutting.merit = merit_of(&wording);
        }
    }
    if (cutting.merit > search->best.merit) {
        free_cutting(&search->best);
        search->best = cutting;
    } else {
        free_cutting(&cutting);
    }
}

/* True where the best wording so far is plainly that of the moves, so that no other cutting need be tried. */
static bool is_settled(const PatternSearch *search) {
    const RowWording *main = &search->best.main;
    if (search->best.merit == 0 || !main->pegs.take_turns || main->narrates || main->names_helper) {
        return false;
    }
    return main->group.count == SAMPLED_ROWS ||
           10 * main->group.count >= 8 * span_count(search->window, '\n');
}

static void find_main_wording(PatternSearch *search, KnownNames given) {
    try_cutting(search, (KnownNames){0}, ROWS_OF_CLAUSES);
    if (!is_settled(search) && given.count > 0) {
        try_cutting(search, given, ROWS_OF_CLAUSES);
    }
    if (is_settled(search)) {
        return;
    }
    Name hidden[MAX_PEGS];
    const size_t hidden_count = hidden_names_find(search->window, hidden);
    if (hidden_count > 0) {
        try_cutting(search, (KnownNames){.names = hidden, .count = hidden_count, .glued = true},
                    ROWS_OF_CLAUSES);
    }
    if (!is_settled(search)) {
        try_cutting(search, given, ROWS_OF_BLOCKS);
    }
}

static void add_pattern(Patterns *patterns, const RowWording *wording) {
    Pattern pattern;
    if (patterns->count == MAX_PATTERNS || !row_wording_to_pattern(wording, &pattern)) {
        return;
    }
    size_t at = patterns->count++;
    for (; at > 0 && patterns->items[at - 1].piece_count < pattern.piece_count; at--) {
        patterns->items[at] = patterns->items[at - 1];
    }
    patterns->items[at] = pattern;
    patterns->first_row = MIN(patterns->first_row, row_text(wording->group.rows).data);
}

static void set_pegs(Patterns *patterns, const Tally *pegs) {
    patterns->peg_count = MIN(pegs->distinct, MAX_PEGS);
    for (size_t i = 0; i < patterns->peg_count; i++) {
        patterns->pegs[i] = name_of(pegs->values[i]);
    }
}

/* True where `other` says as much of a move as `main` does, and no more of anything else. */
static bool is_as_plain(const RowWording *other, const RowWording *main) {
    const bool narrates_more = other->narrates && !main->narrates;
    const bool adds_helper = other->names_helper && !main->names_helper;
    return row_wording_tells_move(other) &&
           row_wording_names_source(other) == row_wording_names_source(main) && !narrates_more &&
           !adds_helper && !other->pegs.is_ambiguous;
}

/* Two thirds of its names must be known pegs, or one third where some peg has not been met yet. */
static bool uses_the_pegs(const RowWording *other, const Tally *pegs) {
    const size_t names = other->group.count * (row_wording_names_source(other) ? 2 : 1);
    const size_t thirds_needed = pegs->distinct < MIN_PEGS ? 1 : 2;
    return 3 * tally_among(&other->peg_names, pegs) >= thirds_needed * names;
}

/* True for a second wording of moves, as a recursion's base case often has. */
static bool is_another_wording(const RowWording *main, const RowWording *other, const Tally *pegs) {
    if (!is_as_plain(other, main) || !uses_the_pegs(other, pegs)) {
        return false;
    }
    const bool moves_other_disks = row_wording_names_disk(other) && row_wording_names_disk(main) &&
                                   tally_among(&other->disk_names, &main->disk_names) == 0;
    /* A lone line needs no pattern, unless it is some disk's only move. */
    if (other->group.count == 1 && !moves_other_disks) {
        return false;
    }
    if (other->pegs.has_cue) {
        return true;
    }
    const bool pegs_are_numbers = is_digit(pegs->values[0].data[0]);
    if (!pegs_are_numbers) {
        return other->pegs.is_credible || moves_other_disks;
    }
    /* Any line may hold small numbers, and a call for 0 disks moves nothing. */
    return moves_other_disks && !other->is_bare &&
           (other->pegs.take_turns || !span_is(other->disk_names.values[0], "0"));
}

/* True where the patterns so far read all that the wording's first row has to say. */
static bool is_read_already(const RowWording *wording, const Patterns *patterns, Reading *trial) {
    memcpy(trial->wording.patterns, patterns->items, patterns->count * sizeof *patterns->items);
    memcpy(trial->naming.names.pegs, patterns->pegs, sizeof patterns->pegs);
    trial->wording.pattern_count = patterns->count;
    trial->naming.named_pegs = (uint8_t)patterns->peg_count;
    const Row *row = wording->group.rows;
    const Span text = row_text(row);
    const Search search = {.line = text, .reach = span_end(text), .latitude = NAMES_WORDS};
    Match match;
    if (matcher_find(trial, search, &match) != FOUND_MOVE) {
        return false;
    }
    const bool has_same_target = match.fields.to.data == row->tokens.items[wording->pegs.to].text.data;
    if (row_wording_names_disk(wording)) {
        return has_same_target && match.fields.disk.size > 0;
    }
    return has_same_target && !has_substance(match.fields.disk);
}

static void add_other_wordings(PatternSearch *search, Patterns *patterns) {
    const RowWording *main = &search->best.main;
    Tally pegs = main->peg_names;
    Reading *trial = NULL; /* it is large, and most inputs never need it */
    Group rest = search->best.rows;
    Group group;
    for (size_t tried = 0;
         tried < MOST_OTHER_GROUPS && patterns->count < MOST_WORDINGS && group_next(&rest, &group); tried++) {
        if (group.rows == main->group.rows) {
            continue;
        }
        columns_describe(group, &search->columns);
        const RowWording other = row_wording_fit(&search->columns, &pegs, search->names);
        if (!is_another_wording(main, &other, &pegs)) {
            continue;
        }
        if (trial == NULL) {
            trial = memory_resize(NULL, sizeof *trial);
            reading_reset(trial, &(ReadOptions){.names = search->names});
        }
        if (!is_read_already(&other, patterns, trial)) {
            add_pattern(patterns, &other);
            tally_merge(&pegs, &other.peg_names);
            set_pegs(patterns, &pegs);
        }
    }
    free(trial);
}

void patterns_learn(Span window, KnownNames given, const Names *names, Patterns *patterns) {
    PatternSearch search = {.window = window, .names = names};
    for (size_t i = 0; i < given.count; i++) {
        tally_add(&search.given_pegs, name_span(&given.names[i]), 1);
    }
    find_main_wording(&search, given);

    const RowWording *main = &search.best.main;
    patterns->count = 0;
    patterns->first_row = span_end(window);
    if (search.best.merit > 0) {
        add_pattern(patterns, main);
    }
    set_pegs(patterns, &main->peg_names);
    patterns->rows = patterns->count > 0 ? main->group.count : 0;
    patterns->helper_assumed = main->names_helper && !main->pegs.has_cue;
    patterns->narrates = main->narrates || patterns->helper_assumed;
    patterns->has_clear_pegs = main->pegs.take_turns || main->pegs.has_cue;
    patterns->is_ambiguous = main->pegs.is_ambiguous;

    /* A main wording that is very rare is likely chance, and so would any other be. */
    const bool is_common = patterns->rows > 0 && patterns->rows * RAREST_WORDING >= search.best.rows.count;
    if (is_common) {
        add_other_wordings(&search, patterns);
    }
    free_cutting(&search.best);
}
