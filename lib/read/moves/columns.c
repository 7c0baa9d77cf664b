#include "columns.h"

enum { NOUNS = SENSE_DISK | SENSE_STEP | SENSE_OTHER };

/* How a column's values go on from row to row. */
typedef struct {
    size_t numbers;
    size_t rises; /* by one */
    size_t falls; /* by one */
    size_t changes;
    size_t in_rhythm; /* rows that fit the first value's being in every other row */
} Trend;

static Trend tally_values(Group group, size_t at, Column *column) {
    Trend trend = {.changes = group.count - 1};
    uint64_t previous = 0;
    /* Rows of one shape all have the same marks, so one row shows them. */
    const size_t rows = token_is_solid(&column->token) ? group.count : 1;
    for (size_t row = 0; row < rows; row++) {
        const Token *token = &group.rows[row].tokens.items[at];
        const uint64_t number = token_value(token);
        tally_add(&column->tally, without_leading_zeros(token->text), 1);
        trend.numbers += token->kind == TOKEN_NUMBER || token->kind == TOKEN_FIGURE;
        trend.in_rhythm += span_alike(token->text, column->token.text) == (row % 2 == 0);
        if (row > 0) {
            trend.rises += number == previous + 1;
            trend.falls += number + 1 == previous;
            trend.changes -= number == previous;
        }
        previous = number;
    }
    return trend;
}

static void describe_values(Group group, size_t at, Column *column) {
    column->token = group.rows->tokens.items[at];
    column->tally.distinct = 0;
    const Trend trend = tally_values(group, at, column);
    column->numeric = 3 * trend.numbers >= 2 * group.count;
    column->varies = column->tally.distinct > 1;
    column->like_disks = 5 * trend.in_rhythm >= 4 * group.count;

    const bool always_steps = trend.rises == trend.changes || trend.falls == trend.changes;
    /* A counter starts again with each run. But so do the smallest disk's pegs, which go 1, 2, 3, 1, 2, 3. */
    const bool mostly_rises = 10 * trend.rises >= 7 * trend.changes && column->tally.distinct > MIN_PEGS;
    column->counts = column->numeric && trend.changes >= 2 && (always_steps || mostly_rises);
}

/* True for a word that is the same in every row, and is no likely name. */
static bool is_wording(const Column *column) {
    const bool is_capital_name = column->token.is_short && is_upper(column->token.text.data[0]);
    return column->token.kind == TOKEN_WORD && !column->varies && !is_capital_name;
}

/* The nearest word may say what a column is, as in "disk 3". A direction may stand a few words away, as in
 * "from the old rod A". */
static void read_words_before(Columns *columns, size_t at) {
    Column *column = &columns->items[at];
    size_t words_passed = 0;
    for (size_t i = at; i-- > 0 && words_passed <= CUE_REACH;) {
        const Column *before = &columns->items[i];
        const Senses senses = before->token.senses;
        const bool is_filler = (senses & SENSE_FILLER) && !before->varies;
        if (!token_is_solid(&before->token) || is_filler) {
            continue;
        }
        if (!is_wording(before)) {
            return;
        }
        column->direction = senses_direction(senses);
        column->direction_at = i;
        if (column->direction != 0) {
            return;
        }
        if (words_passed == 0) {
            column->noun = (senses & SENSE_DISK) ? SENSE_DISK : senses & NOUNS;
        }
        words_passed++;
    }
}

/* "1 disk" and "1个盘子" say how many disks move, and not which. */
static bool is_amount_of_one(const Column *column, const Token *next_word) {
    const Senses units = is_unspaced_script(next_word->text) ? SENSE_DISKS : SENSE_DISKS | SENSE_DISK;
    return !column->varies && span_is(column->token.text, "1") && (next_word->senses & units);
}

/* "The small disk", "1号盘" and "第3个盘" each name a disk before the word for it. */
static bool is_name_before_disk(const Column *column, const Token *next_word) {
    if (!(next_word->senses & SENSE_DISK)) {
        return false;
    }
    if (!is_unspaced_script(next_word->text)) {
        return column->noun == 0 && !column->token.is_short;
    }
    /* One word makes the ordinal of a step and of a disk, so the first pass took this for a step. */
    const bool is_ordinal =
        column->noun == SENSE_STEP && !column->counts && !(next_word->senses & SENSE_MOVES);
    return is_ordinal || (column->noun == 0 && column->numeric);
}

static void read_word_after(Columns *columns, size_t at) {
    Column *column = &columns->items[at];
    size_t next = at + 1;
    while (next < columns->count && !token_is_solid(&columns->items[next].token)) {
        next++;
    }
    if (next == columns->count || !is_wording(&columns->items[next])) {
        return;
    }
    const Token *word = &columns->items[next].token;
    if (column->direction == 0 && (word->senses & (SENSE_FROM_AFTER | SENSE_TO_AFTER))) {
        column->direction = (word->senses & SENSE_FROM_AFTER) ? SENSE_FROM : SENSE_TO;
        column->direction_at = next;
    }
    /* The number of an item in a list, as in "1." or "1)", belongs to none of the words after it. */
    const bool numbers_an_item = at == 0 && column->numeric && next > at + 1;
    if (column->noun == 0 && next == at + 1 && is_amount_of_one(column, word)) {
        column->noun = SENSE_OTHER;
    } else if (!numbers_an_item && is_name_before_disk(column, word)) {
        column->noun = SENSE_DISK;
    }
}

/* What a table's heading, such as "step,from,to", calls its columns: each a direction or a noun. */
typedef struct {
    Senses roles[MAX_COLUMNS];
    size_t count;
    Senses all;
} TableHeading;

static Senses role_in_heading(const Token *word) {
    if ((word->senses & SENSE_MOVE) || token_is_mark(word, "#")) {
        return SENSE_STEP;
    }
    const Senses direction = senses_direction(word->senses);
    return direction != 0 ? direction : word->senses & NOUNS;
}

static TableHeading heading_of(Tokens words) {
    TableHeading heading;
    heading.count = 0;
    heading.all = 0;
    for (size_t i = 0; i < words.count; i++) {
        const Token *word = &words.items[i];
        /* In "disk from to A B C", the rest of the table shows what each peg holds. */
        if (word->is_short && !(word->senses & SENSE_SIZE)) {
            break;
        }
        const Senses role = role_in_heading(word);
        const bool says_it_again = heading.count > 0 && heading.roles[heading.count - 1] == role;
        if (role != 0 && !says_it_again) {
            heading.roles[heading.count++] = role;
            heading.all |= role;
        }
    }
    return heading;
}

/* A heading counts only where it has a role for every field, and the rows give no direction themselves. */
static void read_heading(Columns *columns) {
    const Tokens words = columns->group.rows->row_before;
    const TableHeading heading = heading_of(words);
    const bool describes_moves = (heading.all & SENSE_TO) && (heading.all & (SENSE_FROM | SENSE_DISK));
    if (!describes_moves || tokens_narrate(words)) {
        return;
    }
    size_t fields[MAX_COLUMNS];
    size_t field_count = 0;
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->items[i].direction != 0) {
            return;
        }
        if (column_may_be_field(&columns->items[i])) {
            fields[field_count++] = i;
        }
    }
    /* A first column that numbers the rows needs no heading. */
    const bool is_numbered =
        field_count > 0 && field_count == heading.count + 1 && columns->items[fields[0]].counts;
    const size_t first = is_numbered ? 1 : 0;
    if (field_count != first + heading.count) {
        return;
    }
    for (size_t i = first; i < field_count; i++) {
        Column *column = &columns->items[fields[i]];
        const Senses role = heading.roles[i - first];
        if (role & SENSES_OF_DIRECTION) {
            column->direction = role;
        } else {
            column->noun = role;
        }
        column->direction_at = fields[i];
        column->has_heading = true;
    }
}

void columns_describe(Group group, Columns *columns) {
    columns->group = (Group){group.rows, MIN(group.count, SAMPLED_ROWS)};
    columns->count = group.rows->tokens.count;
    for (size_t i = 0; i < columns->count; i++) {
        Column *column = &columns->items[i];
        describe_values(columns->group, i, column);
        column->direction = 0;
        column->direction_at = 0;
        column->noun = 0;
        column->has_heading = false;
    }
    for (size_t i = 0; i < columns->count; i++) {
        if (token_is_solid(&columns->items[i].token)) {
            read_words_before(columns, i);
            read_word_after(columns, i);
        }
    }
    read_heading(columns);
}

size_t columns_agreement(const Columns *columns, size_t a, size_t b) {
    size_t equal = 0;
    for (const Row *row = columns->group.rows; row < columns->group.rows + columns->group.count; row++) {
        equal += span_alike(row->tokens.items[a].text, row->tokens.items[b].text);
    }
    return equal;
}

bool columns_are_bare(const Columns *columns) {
    for (const Column *column = columns->items; column < columns->items + columns->count; column++) {
        const bool is_bare_field = column_may_be_field(column) && !column->has_heading;
        if (column->token.kind != TOKEN_MARK && !is_bare_field) {
            return false;
        }
    }
    return true;
}
