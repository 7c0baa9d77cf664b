#include "columns.h"

enum { NOUNS = SENSE_DISK | SENSE_STEP | SENSE_OTHER };

static size_t tally_find(const Tally *tally, Span value) {
    size_t i = 0;
    while (i < tally->distinct && !span_alike(tally->values[i], value)) {
        i++;
    }
    return i;
}

void tally_add(Tally *tally, Span value, uint32_t times) {
    const size_t i = tally_find(tally, value);
    if (i == tally->distinct && i < MAX_TALLIED) {
        tally->values[tally->distinct++] = value;
        tally->counts[i] = 0;
    }
    if (i < MAX_TALLIED) {
        tally->counts[i] += times;
    }
}

void tally_merge(Tally *tally, const Tally *other) {
    for (size_t i = 0; i < other->distinct; i++) {
        tally_add(tally, other->values[i], other->counts[i]);
    }
}

size_t tally_among(const Tally *tally, const Tally *names) {
    size_t count = 0;
    for (size_t i = 0; i < tally->distinct; i++) {
        count += tally_find(names, tally->values[i]) < names->distinct ? tally->counts[i] : 0;
    }
    return count;
}

static void count_values(Group group, size_t at, Column *column) {
    column->token = group.rows->tokens.items[at];
    column->tally.distinct = column->direction_at = column->direction = column->noun = 0;
    size_t numbers = 0;
    size_t rises = 0;
    size_t falls = 0;
    size_t stays = 0;
    size_t in_rhythm = 0;
    uint64_t previous = 0;
    for (size_t row = 0; row < (token_is_solid(&column->token) ? group.count : 1); row++) {
        const Token *token = &group.rows[row].tokens.items[at];
        const uint64_t number = token_value(token);
        tally_add(&column->tally, without_leading_zeros(token->text), 1);
        numbers += token->kind == TOKEN_NUMBER || token->kind == TOKEN_FIGURE;
        rises += row > 0 && number == previous + 1;
        falls += row > 0 && number + 1 == previous;
        stays += row > 0 && number == previous;
        in_rhythm += span_alike(token->text, column->token.text) == (row % 2 == 0);
        previous = number;
    }
    const size_t changes = group.count - 1 - stays;
    column->headed = false;
    column->numeric = 3 * numbers >= 2 * group.count;
    column->varies = column->tally.distinct > 1;
    /* The smallest disk's pegs rise too: 1, 2, 3, 1, 2, 3. */
    column->counts = column->numeric && changes >= 2 &&
                     (rises == changes || falls == changes ||
                      (10 * rises >= 7 * changes && column->tally.distinct > MIN_PEGS));
    column->like_disks = 5 * in_rhythm >= 4 * group.count;
}

static bool is_wording(const Column *column) {
    return column->token.kind == TOKEN_WORD && !column->varies &&
           !(column->token.is_short && is_upper(column->token.text.data[0]));
}

static void read_words_before(Columns *columns, size_t at) {
    Column *column = &columns->items[at];
    size_t words = 0;
    for (size_t i = at; i-- > 0 && words <= CUE_REACH && column->direction == 0;) {
        const Column *before = &columns->items[i];
        const Senses senses = before->token.senses;
        if (!token_is_solid(&before->token) || ((senses & SENSE_FILLER) && !before->varies)) {
            continue;
        }
        if (!is_wording(before)) {
            break;
        }
        column->direction = senses_direction(senses);
        column->direction_at = i;
        column->noun = words++ == 0 && column->direction == 0
                           ? ((senses & SENSE_DISK) ? SENSE_DISK : senses & NOUNS)
                           : column->noun;
    }
}

static void read_words_after(Columns *columns, size_t at) {
    Column *column = &columns->items[at];
    size_t i = at + 1;
    while (i < columns->count && !token_is_solid(&columns->items[i].token)) {
        i++;
    }
    if (i == columns->count || !is_wording(&columns->items[i])) {
        return;
    }
    const Token *word = &columns->items[i].token;
    const bool unspaced = is_unspaced_script(word->text);
    if (column->direction == 0 && (word->senses & (SENSE_FROM_AFTER | SENSE_TO_AFTER))) {
        column->direction = (word->senses & SENSE_FROM_AFTER) ? SENSE_FROM : SENSE_TO;
        column->direction_at = i;
    }
    /* "1 disk" and "1个盘子" are amounts, where "1号盘", "第3个盘" and "the small disk" are names. */
    const bool amount = !column->varies && span_is(column->token.text, "1") && i == at + 1 &&
                        (word->senses & (unspaced ? SENSE_DISKS : SENSE_DISKS | SENSE_DISK));
    const bool ordinal =
        column->noun == SENSE_STEP && !column->counts && unspaced && !(word->senses & SENSE_MOVES);
    if (column->noun == 0 && amount) {
        column->noun = SENSE_OTHER;
    } else if ((word->senses & SENSE_DISK) &&
               (ordinal || (column->noun == 0 && (unspaced ? column->numeric : !column->token.is_short)))) {
        column->noun = SENSE_DISK;
    }
}

/* A heading such as "step,from,to" names the columns, where it has a role for each. */
static void read_heading(Columns *columns) {
    const Tokens heading = columns->group.rows->heading;
    if (heading.count == 0) {
        return;
    }
    Senses roles[MAX_COLUMNS];
    size_t count = 0;
    for (const Token *word = heading.items; word < heading.items + heading.count; word++) {
        const Senses direction = senses_direction(word->senses);
        const Senses role = (word->senses & SENSE_MOVE) || token_is_mark(word, "#") ? SENSE_STEP
                            : direction != 0                                        ? direction
                                                                                    : word->senses & NOUNS;
        if (word->is_short && !(word->senses & SENSE_SIZE)) {
            break; /* the pegs' own columns start here */
        }
        if (role != 0 && (count == 0 || roles[count - 1] != role)) {
            roles[count++] = role;
        }
    }
    Senses named = 0;
    for (size_t i = 0; i < count; i++) {
        named |= roles[i];
    }
    if (!(named & SENSE_TO) || !(named & (SENSE_FROM | SENSE_DISK)) || tokens_narrate(heading)) {
        return;
    }
    Column *open[MAX_COLUMNS];
    size_t open_count = 0;
    for (Column *column = columns->items; column < columns->items + columns->count; column++) {
        if (column->direction != 0) {
            return;
        }
        open[open_count] = column;
        open_count += column_is_open(column);
    }
    const size_t index = count > 0 && open_count == count + 1 && open[0]->counts; /* it needs no heading */
    for (size_t i = 0; i < count && open_count == count + index; i++) {
        Column *column = open[index + i];
        *((roles[i] & SENSES_OF_DIRECTION) ? &column->direction : &column->noun) = roles[i];
        column->direction_at = (size_t)(column - columns->items);
        column->headed = true;
    }
}

void columns_describe(Group group, Columns *columns) {
    columns->group = (Group){group.rows, MIN(group.count, SAMPLED_ROWS)};
    columns->count = group.rows->tokens.count;
    for (size_t i = 0; i < columns->count; i++) {
        count_values(columns->group, i, &columns->items[i]);
    }
    for (size_t i = 0; i < columns->count; i++) {
        if (token_is_solid(&columns->items[i].token)) {
            read_words_before(columns, i);
            read_words_after(columns, i);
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
        if (column->token.kind != TOKEN_MARK && (!column_is_open(column) || column->headed)) {
            return false;
        }
    }
    return true;
}
