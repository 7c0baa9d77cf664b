#include "huger/read/moves/pattern_learner.h"

#include "huger/base/memory.h"
#include "huger/read/moves/matcher.h"
#include "phrases.h"
#include "row_wording.h"

#include <stdlib.h>

enum { RAREST_WORDING = 32, MOST_WORDINGS = 5, MOST_OTHER_GROUPS = 512 };
enum {
    CUED_MERIT = 3000,
    BOTH_CUED_MERIT = 100,
    DISK_MERIT = 200,
    MOST_MERIT = CUED_MERIT + BOTH_CUED_MERIT + DISK_MERIT
};

/* One way to cut the window, and its best wording. */
typedef struct {
    Tokens tokens;
    Group rows;
    RowWording main;
    uint64_t merit;
} Cutting;

typedef struct {
    Span window;
    const Names *names;
    Tally given;
    Columns columns;
    Cutting best;
} PatternSearch;

static uint64_t weigh(uint64_t merit, Group group) {
    return merit * (10 * MIN(group.count, SAMPLED_ROWS) - 7);
}

/* Calls and narration can outnumber the moves several times over, and so can the rows of a drawing. */
static uint64_t merit_of(const RowWording *wording) {
    if (wording->pegs.to == NO_COLUMN || !wording->pegs.credible) {
        return 0;
    }
    uint64_t merit = wording->pegs.cued ? CUED_MERIT : wording->bare ? 1000 : 2000;
    merit += wording->pegs.both_cued ? BOTH_CUED_MERIT : 0;
    merit += wording->disk_names.distinct > 0 ? DISK_MERIT : 0;
    merit /= wording->has_helper ? 5 : 1;
    merit /= wording->narrates ? 6 : 1;
    merit /= wording->pegs.from == NO_COLUMN ? 3 : 1;
    merit /= wording->group.count > 3 && wording->pegs.from != NO_COLUMN && !wording->pegs.take_turns ? 4 : 1;
    return weigh(merit, wording->group);
}

/* True where the lines of a block are all needed, and one move of them says that it is one. */
static bool spans_lines(const RowWording *wording) {
    const Token *row = wording->group.rows->tokens.items;
    bool broken = false;
    bool begun = false;
    for (size_t i = 0;
         wording->pegs.to != NO_COLUMN && wording->pegs.from != NO_COLUMN && i < wording->length; i++) {
        const bool field =
            wording->roles[i] < PIECE_DISK ||
            (wording->roles[i] == PIECE_DISK && (tokens_senses((Tokens){(Token *)row, i}) & SENSE_DISK));
        broken |= begun && row[i].starts_line;
        if (field && broken) {
            return wording->pegs.both_cued ||
                   (wording->pegs.take_turns && (wording->pegs.cued || !row[wording->pegs.to].starts_line) &&
                    !wording->bare) ||
                   (wording->group.count <= 3 && wording->pegs.cued && wording->disk_names.distinct > 0);
        }
        begun |= field;
    }
    return false;
}

static void free_cutting(Cutting *cutting) {
    free(cutting->tokens.items);
    free(cutting->rows.rows);
}

static void try_cutting(PatternSearch *search, KnownNames names, Framing framing) {
    Cutting cutting = {0};
    tokens_split(&cutting.tokens, search->window, names);
    cutting.rows = rows_of(cutting.tokens, framing);
    Group rest = cutting.rows;
    for (Group group; group_next(&rest, &group);) {
        if (weigh(MOST_MERIT, group) <= MAX(cutting.merit, search->best.merit)) {
            continue;
        }
        columns_describe(group, &search->columns);
        const RowWording wording = wording_fit(&search->columns, &search->given, search->names);
        const bool sure = framing == FRAME_BLOCKS
                              ? spans_lines(&wording) && (group.count > 1 || search->best.merit == 0 ||
                                                          search->best.main.pegs.from == NO_COLUMN)
                              : !names.glued || wording.pegs.take_turns || wording.pegs.cued || wording.bare;
        if (sure && merit_of(&wording) > cutting.merit) {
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

/* True where the best wording so far has its pegs, and most of the window's lines or enough of them. */
static bool is_settled(const PatternSearch *search) {
    const RowWording *main = &search->best.main;
    return search->best.merit > 0 && main->pegs.take_turns && !main->narrates && !main->has_helper &&
           (main->group.count == SAMPLED_ROWS ||
            10 * main->group.count >= 8 * span_count(search->window, '\n'));
}

static void find_main(PatternSearch *search, KnownNames given) {
    try_cutting(search, (KnownNames){0}, FRAME_CLAUSES);
    if (!is_settled(search) && given.count > 0) {
        try_cutting(search, given, FRAME_CLAUSES);
    }
    Name phrases[MAX_PEGS];
    const size_t count = is_settled(search) ? 0 : phrases_find(search->window, phrases);
    if (count > 0) {
        try_cutting(search, (KnownNames){phrases, count, true}, FRAME_CLAUSES);
    }
    if (!is_settled(search)) {
        try_cutting(search, given, FRAME_BLOCKS);
    }
}

static void add_pattern(Patterns *patterns, const RowWording *wording) {
    Pattern pattern;
    if (patterns->count < MAX_PATTERNS && wording_to_pattern(wording, &pattern)) {
        size_t at = patterns->count++;
        for (; at > 0 && patterns->items[at - 1].piece_count < pattern.piece_count; at--) {
            patterns->items[at] = patterns->items[at - 1];
        }
        patterns->items[at] = pattern;
        patterns->first = MIN(patterns->first, row_text(wording->group.rows).data);
    }
}

static void know_pegs(Patterns *patterns, const Tally *pegs) {
    for (patterns->peg_count = 0; patterns->peg_count < MIN(pegs->distinct, MAX_PEGS);
         patterns->peg_count++) {
        patterns->pegs[patterns->peg_count] = name_of(pegs->values[patterns->peg_count]);
    }
}

/* Whether it is a second wording of moves, or of their echoes. A lone line needs no pattern unless it is a
 * disk's only move. */
static bool is_another_wording(const RowWording *main, const RowWording *other, const Tally *pegs) {
    if (other->pegs.to == NO_COLUMN || (other->pegs.from == NO_COLUMN) != (main->pegs.from == NO_COLUMN) ||
        other->narrates > main->narrates || other->has_helper > main->has_helper || other->pegs.ambiguous) {
        return false;
    }
    const size_t rows = other->group.count;
    const size_t slots = other->pegs.from == NO_COLUMN ? rows : 2 * rows;
    const size_t shared = tally_among(&other->peg_names, pegs);
    const bool new_disks = other->disk_names.distinct > 0 && main->disk_names.distinct > 0 &&
                           tally_among(&other->disk_names, &main->disk_names) == 0;
    const bool numbered = is_digit(pegs->values[0].data[0]);
    return 3 * shared >= (pegs->distinct < MIN_PEGS ? 1 : 2) * slots && (rows > 1 || new_disks) &&
           (other->pegs.cued ||
            (numbered ? !other->bare && new_disks &&
                            (other->pegs.take_turns || !span_is(other->disk_names.values[0], "0"))
                      : other->pegs.credible || new_disks));
}

/* True where the patterns so far read all that the row has to say. */
static bool is_read(const RowWording *wording, const Patterns *patterns, Reading *trial) {
    memcpy(trial->wording.patterns, patterns->items, patterns->count * sizeof *patterns->items);
    memcpy(trial->naming.names.pegs, patterns->pegs, sizeof patterns->pegs);
    trial->wording.pattern_count = patterns->count;
    trial->naming.named_pegs = (uint8_t)patterns->peg_count;
    const Row *row = wording->group.rows;
    const Span text = row_text(row);
    Match match;
    return matcher_find(trial, (Search){text, span_end(text), .naming = NAMES_WORDS}, &match) == FOUND_MOVE &&
           match.fields.to.data == row->tokens.items[wording->pegs.to].text.data &&
           (wording->disk_names.distinct > 0 ? match.fields.disk.size > 0
                                             : !has_substance(match.fields.disk));
}

void patterns_learn(Span window, KnownNames given, const Names *names, Patterns *patterns) {
    PatternSearch search = {window, names, .best.merit = 0};
    for (size_t i = 0; i < given.count; i++) {
        tally_add(&search.given, name_span(&given.names[i]), 1);
    }
    find_main(&search, given);
    const RowWording *main = &search.best.main;
    patterns->count = patterns->peg_count = 0;
    patterns->first = span_end(window);
    if (search.best.merit > 0) {
        add_pattern(patterns, main);
    }
    patterns->rows = patterns->count > 0 ? main->group.count : 0;
    patterns->narrates = main->narrates || (main->has_helper && !main->pegs.cued);
    patterns->sure = main->pegs.take_turns || main->pegs.cued;
    patterns->ambiguous = main->pegs.ambiguous;
    patterns->helper_assumed = main->has_helper && !main->pegs.cued;
    Tally pegs = main->peg_names;
    know_pegs(patterns, &pegs);

    Reading *trial = NULL;
    Group rest = search.best.rows;
    /* A wording that is so rare is likely chance, and so would any other be. */
    const bool common = patterns->rows > 0 && patterns->rows * RAREST_WORDING >= rest.count;
    size_t tried = 0;
    for (Group group; common && patterns->count < MOST_WORDINGS && tried++ < MOST_OTHER_GROUPS &&
                      group_next(&rest, &group);) {
        if (group.rows == main->group.rows) {
            continue;
        }
        columns_describe(group, &search.columns);
        const RowWording other = wording_fit(&search.columns, &pegs, names);
        if (!is_another_wording(main, &other, &pegs)) {
            continue;
        }
        if (trial == NULL) {
            trial = memory_resize(NULL, sizeof *trial);
            reading_reset(trial, &(ReadOptions){.names = names});
        }
        if (!is_read(&other, patterns, trial)) {
            add_pattern(patterns, &other);
            tally_merge(&pegs, &other.peg_names);
            know_pegs(patterns, &pegs);
        }
    }
    free(trial);
    free_cutting(&search.best);
}
