#include "peg_columns.h"

#include "huger/read/names/naming.h"

enum {
    FEW_ROWS = 3,
    MANY_ROWS = 7,
    FEW_WORDS = 4,
    MOST_WORDS = 16,
    NAMES_A_PEG = SENSES_OF_ROLE | SENSE_PLACE
};

/* Two columns, and what speaks for their being the pegs. */
typedef struct {
    const Column *a;
    const Column *b;
    Senses a_cue; /* neither takes a cue from beyond the other */
    Senses b_cue;
    Senses arrow;
    size_t agreement;
    size_t names;
    bool take_turns;
} Pair;

static bool could_be_pegs(const Column *column, size_t rows) {
    const Senses senses = column->token.senses;
    const bool name = column_is_open(column) || (senses & NAMES_A_PEG) ||
                      (rows < FEW_ROWS + (column->direction != 0) && column->token.kind == TOKEN_WORD &&
                       !(senses & ~(Senses)SENSE_RANK));
    const bool counted =
        column->counts && (rows > FEW_ROWS || column->direction == 0) && column->tally.distinct > MIN_PEGS;
    return name && column->token.kind != TOKEN_FIGURE && column->direction != SENSE_VIA && !counted &&
           column->tally.distinct < MAX_TALLIED && !(column->noun & (SENSE_STEP | SENSE_OTHER)) &&
           !(column->headed && column->noun != 0);
}

static Pair pair_of(const Columns *columns, size_t a, size_t b) {
    Pair pair = {&columns->items[a], &columns->items[b], .agreement = columns_agreement(columns, a, b)};
    pair.a_cue = pair.a->direction_at < b ? pair.a->direction : 0;
    pair.b_cue = pair.b->direction_at > a ? pair.b->direction : 0;
    for (const Column *between = pair.a + 1; between < pair.b; between++) {
        if (column_is_open(between) && (between->varies || between->numeric) &&
            between->numeric == pair.a->numeric) {
            pair.arrow = 0;
            break;
        }
        pair.arrow |=
            between->token.kind == TOKEN_ARROW ? between->token.senses & (SENSE_FROM | SENSE_TO) : 0;
    }
    Tally names = pair.a->tally;
    tally_merge(&names, &pair.b->tally);
    pair.names = names.distinct;
    pair.take_turns =
        pair.a->varies && pair.b->varies && pair.names < pair.a->tally.distinct + pair.b->tally.distinct;
    return pair;
}

static bool are_usual_names(Span a, Span b) {
    return naming_are_neighbours(a, b) && naming_is_usual(a) && naming_is_usual(b);
}

/* Each test outranks all that follow it. 0 where the two cannot be pegs. */
static uint64_t rank_of(Pair pair, size_t rows, const Tally *known) {
    const Token *a = &pair.a->token;
    const Token *b = &pair.b->token;
    const bool both_cued = (pair.a_cue | pair.b_cue) == (SENSE_FROM | SENSE_TO);
    const bool apart = 4 * pair.agreement <= rows + (rows == FEW_ROWS);
    const bool alike = pair.a->numeric == pair.b->numeric && a->is_short == b->is_short;
    /* "Move disk 1 to 2" names a disk, and "Move disk 1 -> 2" may not. */
    const bool disk_first =
        pair.a->noun == SENSE_DISK && pair.a->numeric &&
        (pair.a->like_disks || pair.agreement > 0 || (pair.arrow == 0 && rows <= FEW_ROWS));
    if (disk_first || (pair.b->noun == SENSE_DISK && pair.b->numeric) || pair.names >= MAX_TALLIED ||
        (!both_cued && (!alike || (2 * pair.agreement > rows && pair.arrow == 0)))) {
        return 0;
    }
    const bool tests[] = {
        4 * (tally_among(&pair.a->tally, known) + tally_among(&pair.b->tally, known)) >= 6 * rows,
        pair.a->varies || pair.b->varies || (a->is_short && b->is_short && rows >= FEW_ROWS),
        both_cued && alike && pair.agreement < rows,
        apart,
        both_cued,
        pair.arrow != 0,
        pair.take_turns,
        naming_are_neighbours(a->text, b->text),
        pair.a_cue != 0 || pair.b_cue != 0,
        (a->is_short && b->is_short && is_upper(a->text.data[0]) == is_upper(b->text.data[0])),
        (a->senses & NAMES_A_PEG) && (b->senses & NAMES_A_PEG),
        !((a->senses | b->senses) & (SENSE_FROM | SENSE_TO)),
        pair.agreement == 0,
        pair.names <= MIN_PEGS,
        !pair.a->like_disks && !pair.b->like_disks && !pair.a->counts,
    };
    uint64_t rank = 1;
    for (size_t i = 0; i < LENGTH_OF(tests); i++) {
        rank = rank << 1 | tests[i];
    }
    return rank;
}

/* Too few rows to take turns must look like a move in their own words, or any error message could solve the
 * one-disk puzzle. */
static bool reads_as_a_move(const Columns *columns, Pair pair, const Tally *known) {
    const Tokens row = columns->group.rows->tokens;
    const Token *a = &pair.a->token;
    const Token *b = &pair.b->token;
    size_t words = 0;
    for (const Column *column = columns->items; column < columns->items + columns->count; column++) {
        words +=
            column != pair.a && column != pair.b && column->token.kind >= TOKEN_FIGURE && !column->numeric;
    }
    const bool speaks = (tokens_senses(row) & (SENSE_MOVE | SENSE_DISK | SENSE_PEG)) != 0;
    const bool both_cued = (pair.a_cue | pair.b_cue) == (SENSE_FROM | SENSE_TO);
    const bool cued = pair.a_cue != 0 || pair.b_cue != 0 || pair.arrow != 0;
    if (are_usual_names(a->text, b->text) ||
        ((a->senses & NAMES_A_PEG) && (b->senses & NAMES_A_PEG) && (cued || words == 0)) ||
        (tally_among(&pair.a->tally, known) > 0 && tally_among(&pair.b->tally, known) > 0)) {
        const bool article = pair.a == columns->items && span_is(a->text, "a") && words > FEW_WORDS;
        return both_cued || (words <= MOST_WORDS && !article &&
                             (!pair.a->numeric || cued || speaks || words <= 1 ||
                              (columns->group.count > 1 && pair.names <= MIN_PEGS)));
    }
    const bool alike = a->is_short == b->is_short && is_upper(a->text.data[0]) == is_upper(b->text.data[0]);
    const bool long_arrow =
        pair.arrow != 0 && pair.b[-1].token.kind == TOKEN_ARROW && pair.b[-1].token.text.size > 1;
    return words <= MOST_WORDS &&
           (words == 0 ? long_arrow : alike && (speaks ? cued : both_cued && (a->is_short || words == 2)));
}

/* "Move disk 1 to C", and "1 left". */
static PegColumns find_lone_target(const Columns *columns) {
    const Column *disk = NULL;
    for (size_t i = 0; i < columns->count; i++) {
        const Column *column = &columns->items[i];
        const bool sided = span_is(column->token.text, "left") || span_is(column->token.text, "right");
        const bool cued =
            column->direction == SENSE_TO || (i > 0 && (column[-1].token.senses & (SENSE_TO | SENSE_ON)));
        if (column->direction == SENSE_FROM && column_is_open(column)) {
            break;
        }
        if (disk != NULL && column->tally.distinct <= MAX_PEGS && could_be_pegs(column, FEW_ROWS) &&
            (cued || sided || (column->varies && !column->numeric && column == disk + 1))) {
            const bool credible = disk->noun == SENSE_DISK ||
                                  (disk->like_disks && (disk->varies || (sided && columns->count == 2)));
            return (PegColumns){NO_COLUMN, i, true, .credible = credible};
        }
        disk = (column->noun == SENSE_DISK && column_is_open(column)) ||
                       (column->numeric && column->noun == 0 && !column->counts)
                   ? column
                   : disk;
    }
    return (PegColumns){NO_COLUMN, NO_COLUMN, .cued = false};
}

PegColumns peg_columns_find(const Columns *columns, const Tally *known) {
    const size_t rows = columns->group.count;
    const Tokens row = columns->group.rows->tokens;
    const bool bare = columns_are_bare(columns);
    size_t first = 0;
    while (!token_is_solid(&row.items[first])) {
        first++;
    }
    /* Three bare numbers are DISK FROM TO by definition, so the first gets no vote. */
    bool triple = bare && tokens_solid_count(row) == 3;
    for (size_t i = first + 1; i < columns->count; i++) {
        triple &= !token_is_solid(&row.items[i]) || columns->items[i].numeric;
    }
    Pair best = {0};
    uint64_t best_rank = 0;
    for (size_t a = first + triple; a < columns->count; a++) {
        for (size_t b = a + 1; b < columns->count && could_be_pegs(&columns->items[a], rows); b++) {
            if (!could_be_pegs(&columns->items[b], rows)) {
                continue;
            }
            const Pair pair = pair_of(columns, a, b);
            const uint64_t rank = rank_of(pair, rows, known);
            /* Among numbers a tie goes to the later pair, as the step and the disk come first. */
            if (rank > best_rank ||
                (rank > 0 && rank == best_rank &&
                 (pair.a->numeric ? pair.a != best.a : !pair.a->token.is_short && pair.a_cue != 0))) {
                best = pair;
                best_rank = rank;
            }
        }
    }
    /* "A B C" again and again stands under drawn towers. */
    if (best_rank == 0 || (bare && rows > 1 && tokens_solid_count(row) > 2 && !best.a->varies &&
                           !best.b->varies && !columns->items[first].varies)) {
        return find_lone_target(columns);
    }
    const size_t a = (size_t)(best.a - columns->items);
    const size_t b = (size_t)(best.b - columns->items);
    const bool backwards = best.arrow != 0 && best.b_cue == 0
                               ? best.arrow == SENSE_FROM
                               : best.b_cue == SENSE_FROM && best.a_cue != SENSE_FROM;
    PegColumns slots = {backwards ? b : a,
                        backwards ? a : b,
                        best.arrow != 0 || best.a_cue != 0 || best.b_cue != 0,
                        best.arrow == 0 && best.a_cue == SENSE_TO && best.b_cue == 0 &&
                            best.a->direction_at + 1 == a,
                        best.take_turns && rows >= FEW_ROWS &&
                            best.names <= (rows < MANY_ROWS ? MIN_PEGS + (rows > FEW_ROWS) : MAX_PEGS + 1U),
                        (best.a_cue | best.b_cue) == (SENSE_FROM | SENSE_TO),
                        false};
    slots.credible = slots.take_turns || reads_as_a_move(columns, best, known);
    const PegColumns lone =
        slots.take_turns || (slots.credible && slots.cued) ? (PegColumns){0} : find_lone_target(columns);
    return lone.credible ? lone : slots;
}
