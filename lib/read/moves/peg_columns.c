/* Every two columns that could be pegs are ranked as a pair. The best pair is credible where its names take
 * turns as source and target. Where there are too few rows for that, its words must read as a move. */
#include "peg_columns.h"

#include "huger/read/names/series.h"

enum { MANY_ROWS = 7, FEW_WORDS = 4, MOST_WORDS = 16, NAMES_A_PEG = SENSES_OF_ROLE | SENSE_PLACE };

/* Two columns, and what speaks for their being the pegs. */
typedef struct {
    const Column *left;
    const Column *right;
    Senses left_cue; /* neither takes a cue from beyond the other */
    Senses right_cue;
    Senses arrow;     /* between them */
    size_t agreement; /* in how many rows they are equal */
    size_t names;     /* how many different ones they hold */
    bool share_names; /* both vary, and some name comes up in each */
} Pair;

static bool could_hold_names(const Column *column, size_t rows) {
    const Token *token = &column->token;
    if (token->kind == TOKEN_FIGURE || column->tally.distinct >= MAX_TALLIED) {
        return false;
    }
    if (column_may_be_field(column) || (token->senses & NAMES_A_PEG)) {
        return true;
    }
    /* In the first moves of a game, one peg may well be the same every time. */
    const bool has_had_no_turn = rows < FEW_ROWS || (rows == FEW_ROWS && column->direction != 0);
    const bool is_unknown_word = token->kind == TOKEN_WORD && !(token->senses & ~(Senses)SENSE_RANK);
    return has_had_no_turn && is_unknown_word;
}

/* With four pegs or more, targets may rise one by one. So a word for direction outweighs that. */
static bool is_counter(const Column *column) {
    return column->counts && column->tally.distinct > MIN_PEGS && column->direction == 0;
}

static bool could_be_pegs(const Column *column, size_t rows) {
    const bool is_called_otherwise = column->direction == SENSE_VIA ||
                                     (column->noun & (SENSE_STEP | SENSE_OTHER)) ||
                                     (column->has_heading && column->noun != 0);
    return could_hold_names(column, rows) && !is_called_otherwise && !is_counter(column);
}

/* An arrow joins its nearest neighbours, so it says nothing of two columns with a like one between them. */
static Senses arrow_between(const Column *left, const Column *right) {
    Senses arrow = 0;
    for (const Column *between = left + 1; between < right; between++) {
        const bool holds_values = column_may_be_field(between) && (between->varies || between->numeric);
        if (holds_values && between->numeric == left->numeric) {
            return 0;
        }
        if (between->token.kind == TOKEN_ARROW) {
            arrow |= between->token.senses & (SENSE_FROM | SENSE_TO);
        }
    }
    return arrow;
}

static Pair pair_of(const Columns *columns, size_t left_at, size_t right_at) {
    const Column *left = &columns->items[left_at];
    const Column *right = &columns->items[right_at];
    Tally names = left->tally;
    tally_merge(&names, &right->tally);
    const bool overlap = names.distinct < left->tally.distinct + right->tally.distinct;
    return (Pair){.left = left,
                  .right = right,
                  .left_cue = left->direction_at < right_at ? left->direction : 0,
                  .right_cue = right->direction_at > left_at ? right->direction : 0,
                  .arrow = arrow_between(left, right),
                  .agreement = columns_agreement(columns, left_at, right_at),
                  .names = names.distinct,
                  .share_names = left->varies && right->varies && overlap};
}

static bool both_have_cues(const Pair *pair) {
    return (pair->left_cue | pair->right_cue) == (SENSE_FROM | SENSE_TO);
}

static bool has_cue(const Pair *pair) {
    return pair->left_cue != 0 || pair->right_cue != 0 || pair->arrow != 0;
}

static bool are_one_sort(const Pair *pair) {
    return pair->left->numeric == pair->right->numeric &&
           pair->left->token.is_short == pair->right->token.is_short;
}

static bool start_in_same_case(const Pair *pair) {
    return is_upper(pair->left->token.text.data[0]) == is_upper(pair->right->token.text.data[0]);
}

static bool are_words_for_pegs(const Pair *pair) {
    return (pair->left->token.senses & NAMES_A_PEG) && (pair->right->token.senses & NAMES_A_PEG);
}

static bool is_numbered_disk(const Column *column) {
    return column->noun == SENSE_DISK && column->numeric;
}

/* "Move disk 1 to 2" names a disk. "Move disk 1 -> 2" may name two pegs, unless the first acts like a disk.
 */
static bool left_is_the_disk(const Pair *pair, size_t rows) {
    const bool acts_like_disk = pair->left->like_disks || pair->agreement > 0;
    const bool nothing_says_otherwise = pair->arrow == 0 && rows <= FEW_ROWS;
    return is_numbered_disk(pair->left) && (acts_like_disk || nothing_says_otherwise);
}

static bool is_ruled_out(const Pair *pair, size_t rows) {
    if (left_is_the_disk(pair, rows) || is_numbered_disk(pair->right) || pair->names >= MAX_TALLIED) {
        return true;
    }
    const bool are_mostly_equal = 2 * pair->agreement > rows && pair->arrow == 0;
    return !both_have_cues(pair) && (!are_one_sort(pair) || are_mostly_equal);
}

/* Each piece of evidence outranks all that follow it. The rank is 0 where the two cannot be pegs. */
static uint64_t rank_of(const Pair *pair, size_t rows, const Tally *known) {
    if (is_ruled_out(pair, rows)) {
        return 0;
    }
    const Column *left = pair->left;
    const Column *right = pair->right;
    const size_t known_names = tally_among(&left->tally, known) + tally_among(&right->tally, known);
    const bool are_short = left->token.is_short && right->token.is_short;
    const bool are_mostly_known = 2 * known_names >= 3 * rows;
    const bool could_be_fields = left->varies || right->varies || (are_short && rows >= FEW_ROWS);
    const bool are_seldom_equal = rows == FEW_ROWS ? pair->agreement <= 1 : 4 * pair->agreement <= rows;
    const bool are_words_for_direction = (left->token.senses | right->token.senses) & (SENSE_FROM | SENSE_TO);
    const bool act_like_other_fields = left->like_disks || right->like_disks || left->counts;
    /* In "1. Move disk 1 from 2 to 2", the move is wrong, and the step's number is no peg. */
    const bool is_lone_plain_move = rows == 1 && both_have_cues(pair) && are_short && are_one_sort(pair);
    const bool evidence[] = {
        are_mostly_known,
        could_be_fields,
        is_lone_plain_move || (both_have_cues(pair) && are_one_sort(pair) && pair->agreement < rows),
        are_seldom_equal,
        both_have_cues(pair),
        pair->arrow != 0,
        pair->share_names,
        series_are_neighbours(left->token.text, right->token.text),
        pair->left_cue != 0 || pair->right_cue != 0,
        are_short && start_in_same_case(pair),
        are_words_for_pegs(pair),
        !are_words_for_direction,
        pair->agreement == 0,
        pair->names <= MIN_PEGS,
        !act_like_other_fields,
    };
    uint64_t rank = 1;
    for (size_t i = 0; i < LENGTH_OF(evidence); i++) {
        rank = rank << 1 | evidence[i];
    }
    return rank;
}

/* Among numbers a tie goes to the later pair, because the step and the disk come first. Among words that
 * follow one cue, as in "from tall Oak", it goes to the last. */
static bool wins_tie(const Pair *pair, const Pair *earlier) {
    if (pair->left->numeric) {
        return pair->left != earlier->left;
    }
    return !pair->left->token.is_short && pair->left_cue != 0;
}

static size_t first_solid_column(const Columns *columns) {
    size_t first = 0;
    while (!token_is_solid(&columns->items[first].token)) {
        first++;
    }
    return first;
}

/* Three bare fields that end in two numbers are DISK FROM TO by convention. */
static bool is_bare_triple(const Columns *columns) {
    if (!columns_are_bare(columns) || tokens_solid_count(columns->group.rows->tokens) != 3) {
        return false;
    }
    for (size_t i = first_solid_column(columns) + 1; i < columns->count; i++) {
        if (token_is_solid(&columns->items[i].token) && !columns->items[i].numeric) {
            return false;
        }
    }
    return true;
}

/* False where no two columns can be the pegs. */
static bool find_best_pair(const Columns *columns, const Tally *known, Pair *best) {
    const size_t rows = columns->group.count;
    const size_t first = first_solid_column(columns) + (is_bare_triple(columns) ? 1 : 0);
    uint64_t best_rank = 0;
    for (size_t left = first; left < columns->count; left++) {
        if (!could_be_pegs(&columns->items[left], rows)) {
            continue;
        }
        for (size_t right = left + 1; right < columns->count; right++) {
            if (!could_be_pegs(&columns->items[right], rows)) {
                continue;
            }
            const Pair pair = pair_of(columns, left, right);
            const uint64_t rank = rank_of(&pair, rows, known);
            if (rank > best_rank || (rank > 0 && rank == best_rank && wins_tie(&pair, best))) {
                *best = pair;
                best_rank = rank;
            }
        }
    }
    return best_rank > 0;
}

/* "A B C", again and again, is what stands under drawn towers. */
static bool is_row_of_labels(const Columns *columns, const Pair *pair) {
    const bool never_changes =
        !pair->left->varies && !pair->right->varies && !columns->items[first_solid_column(columns)].varies;
    return columns->group.count > 1 && never_changes && columns_are_bare(columns) &&
           tokens_solid_count(columns->group.rows->tokens) > 2;
}

/* What the rest of a row says, beside a pair. */
typedef struct {
    size_t words;
    bool has_word_of_the_game; /* such as "move", "disk" or "peg" */
    bool names_a_disk;
} RestOfRow;

static RestOfRow rest_of_row(const Columns *columns, const Pair *pair) {
    const Senses senses = tokens_senses(columns->group.rows->tokens);
    RestOfRow around = {.has_word_of_the_game = (senses & (SENSE_MOVE | SENSE_DISK | SENSE_PEG)) != 0};
    for (const Column *column = columns->items; column < columns->items + columns->count; column++) {
        if (column != pair->left && column != pair->right) {
            around.words += token_is_solid(&column->token) && !column->numeric;
            around.names_a_disk |= column->noun == SENSE_DISK && column_may_be_field(column);
        }
    }
    return around;
}

static bool has_likely_names(const Pair *pair, RestOfRow around, const Tally *known) {
    const Span left = pair->left->token.text;
    const Span right = pair->right->token.text;
    const bool are_usual =
        series_are_neighbours(left, right) && series_is_usual(left) && series_is_usual(right);
    const bool say_their_roles = are_words_for_pegs(pair) && (has_cue(pair) || around.words == 0);
    const bool are_known =
        tally_among(&pair->left->tally, known) > 0 && tally_among(&pair->right->tally, known) > 0;
    return are_usual || say_their_roles || are_known;
}

/* Names such as A and C need little else. Numbers need more, since any line may have two. */
static bool likely_names_read_as_move(const Columns *columns, const Pair *pair, RestOfRow around) {
    if (both_have_cues(pair)) {
        return true;
    }
    const bool opens_with_article =
        pair->left == columns->items && span_is(pair->left->token.text, "a") && around.words > FEW_WORDS;
    if (around.words > MOST_WORDS || opens_with_article) {
        return false;
    }
    if (!pair->left->numeric) {
        return true;
    }
    const bool keeps_to_few_numbers = columns->group.count > 1 && pair->names <= MIN_PEGS;
    return has_cue(pair) || around.has_word_of_the_game || around.words <= 1 || keeps_to_few_numbers;
}

/* Any two words could be the names, so the rest of the row must leave no doubt. */
static bool other_names_read_as_move(const Pair *pair, RestOfRow around) {
    if (around.words == 0) {
        const Token *before_right = &pair->right[-1].token;
        return pair->arrow != 0 && before_right->kind == TOKEN_ARROW && before_right->text.size > 1;
    }
    const bool look_alike =
        pair->left->token.is_short == pair->right->token.is_short && start_in_same_case(pair);
    if (around.words > MOST_WORDS || !look_alike) {
        return false;
    }
    if (around.has_word_of_the_game) {
        return both_have_cues(pair) || pair->arrow != 0 || (has_cue(pair) && around.names_a_disk);
    }
    const bool has_only_its_cues = around.words == 2;
    return both_have_cues(pair) && (pair->left->token.is_short || has_only_its_cues);
}

/* Rows that are too few to take turns must look like a move in their own words. Otherwise any title or error
 * message could solve the puzzle with one disk. */
static bool reads_as_a_move(const Columns *columns, const Pair *pair, const Tally *known) {
    const RestOfRow around = rest_of_row(columns, pair);
    const bool is_title =
        columns->group.count == 1 && tokens_narrate(columns->group.rows->tokens) && !around.names_a_disk;
    if (is_title) {
        return false;
    }
    if (has_likely_names(pair, around, known)) {
        return likely_names_read_as_move(columns, pair, around);
    }
    return other_names_read_as_move(pair, around);
}

static bool is_turn(const Column *column) {
    const Side side = word_side(column->token.text);
    return side == SIDE_LEFT || side == SIDE_RIGHT;
}

static bool could_be_lone_target(const Columns *columns, const Column *column, const Column *disk) {
    if (column->tally.distinct > MAX_PEGS || !could_be_pegs(column, FEW_ROWS)) {
        return false;
    }
    const bool has_word_before =
        column->direction == SENSE_TO || (column[-1].token.senses & (SENSE_TO | SENSE_ON));
    /* In "3 A B", the first name is the source. */
    const bool name_follows = column + 1 < columns->items + columns->count && column[1].token.is_short &&
                              column[1].varies && !column[1].numeric;
    const bool is_name_after_disk = column == disk + 1 && column->varies && !column->numeric && !name_follows;
    return has_word_before || is_turn(column) || is_name_after_disk;
}

/* Some rows name only the disk and where it goes: "Move disk 1 to C", or "1 left". */
static PegColumns find_lone_target(const Columns *columns) {
    const Column *disk = NULL;
    for (size_t i = 0; i < columns->count; i++) {
        const Column *column = &columns->items[i];
        if (column->direction == SENSE_FROM && column_may_be_field(column)) {
            break;
        }
        if (disk != NULL && could_be_lone_target(columns, column, disk)) {
            const bool is_only_a_turn = is_turn(column) && columns->count == 2;
            const bool acts_like_disk = disk->like_disks && (disk->varies || is_only_a_turn);
            return (PegColumns){.from = NO_COLUMN,
                                .to = i,
                                .has_cue = true,
                                .is_credible = disk->noun == SENSE_DISK || acts_like_disk};
        }
        const bool is_called_disk = column->noun == SENSE_DISK && column_may_be_field(column);
        const bool is_plain_number = column->numeric && column->noun == 0 && !column->counts;
        if (is_called_disk || is_plain_number) {
            disk = column;
        }
    }
    return (PegColumns){.from = NO_COLUMN, .to = NO_COLUMN};
}

/* The source comes first, unless an arrow or a word says that it is the second. */
static bool runs_backwards(const Pair *pair) {
    if (pair->arrow != 0 && pair->right_cue == 0) {
        return pair->arrow == SENSE_FROM;
    }
    return pair->right_cue == SENSE_FROM && pair->left_cue != SENSE_FROM;
}

/* "To A B" and "on A (was on B)" hint that the target comes first, and do not settle it. */
static bool is_ambiguous(const Columns *columns, const Pair *pair) {
    if (pair->arrow != 0 || pair->right_cue != 0) {
        return false;
    }
    if (pair->left_cue != 0) {
        return pair->left_cue == SENSE_TO && &columns->items[pair->left->direction_at + 1] == pair->left;
    }
    for (const Column *between = pair->left + 1; between < pair->right; between++) {
        if (word_tells_of_the_past(between->token.text)) {
            return true;
        }
    }
    return false;
}

/* The fewer the rows, the fewer names they may have. One more than the pegs allows for a mistake. */
static bool take_turns(const Pair *pair, size_t rows) {
    if (!pair->share_names || rows < FEW_ROWS) {
        return false;
    }
    if (rows == FEW_ROWS) {
        return pair->names <= MIN_PEGS;
    }
    return pair->names <= (rows < MANY_ROWS ? MIN_PEGS : MAX_PEGS) + 1U;
}

PegColumns peg_columns_find(const Columns *columns, const Tally *known) {
    Pair pair = {0};
    if (!find_best_pair(columns, known, &pair) || is_row_of_labels(columns, &pair)) {
        return find_lone_target(columns);
    }
    const size_t left = (size_t)(pair.left - columns->items);
    const size_t right = (size_t)(pair.right - columns->items);
    const bool backwards = runs_backwards(&pair);
    PegColumns pegs = {.from = backwards ? right : left,
                       .to = backwards ? left : right,
                       .has_cue = has_cue(&pair),
                       .both_have_cues = both_have_cues(&pair),
                       .take_turns = take_turns(&pair, columns->group.count),
                       .is_ambiguous = is_ambiguous(columns, &pair)};
    pegs.is_credible = pegs.take_turns || reads_as_a_move(columns, &pair, known);
    if (pegs.take_turns || (pegs.is_credible && pegs.has_cue)) {
        return pegs;
    }
    const PegColumns lone = find_lone_target(columns);
    return lone.is_credible ? lone : pegs;
}
