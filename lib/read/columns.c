#include "columns.h"

#include "words.h"

#include <sys/param.h>

enum { CUE_REACH = 4 };

void tally_add(Tally *tally, Span value, uint32_t times) {
    size_t i = 0;
    while (i < tally->distinct && !span_alike(tally->values[i], value)) {
        i++;
    }
    if (i == tally->distinct && i < MAX_TALLIED) {
        tally->values[tally->distinct++] = value;
        tally->counts[i] = 0;
    }
    if (i < MAX_TALLIED) {
        tally->counts[i] += times;
    }
}

uint32_t tally_count(const Tally *tally, Span value) {
    for (size_t i = 0; i < tally->distinct; i++) {
        if (span_alike(tally->values[i], value)) {
            return tally->counts[i];
        }
    }
    return 0;
}

static void count_values(Columns *columns, size_t at) {
    Column *column = &columns->columns[at];
    const Token *first = &columns->group.rows[0].tokens[at];
    column->tally.distinct = 0;
    size_t numbers = 0;
    size_t rises = 0;
    size_t falls = 0;
    uint64_t previous = 0;
    for (size_t row = 0; row < columns->rows; row++) {
        const Span value = columns->group.rows[row].tokens[at].text;
        uint64_t number = 0;
        tally_add(&column->tally, without_leading_zeros(value), 1);
        numbers += span_to_number(value, &number);
        rises += row > 0 && number > previous;
        falls += number + 1 == previous;
        previous = number;
    }
    size_t commonest = 0;
    for (size_t i = 1; i < column->tally.distinct; i++) {
        commonest = column->tally.counts[i] > column->tally.counts[commonest] ? i : commonest;
    }
    column->usual = column->tally.values[commonest];
    column->is_mark = first->kind == TOKEN_MARK;
    column->is_short = !column->is_mark && (first->is_name || is_short_name(first->text));
    column->numeric = 3 * numbers >= 2 * columns->rows;
    column->varies = column->tally.distinct > 1;
    /* The smallest disk's pegs rise too: 1, 2, 3, 1, 2, 3. */
    const bool rising = 10 * rises >= 7 * (columns->rows - 1) && column->tally.distinct > MIN_PEGS;
    column->counts_up = column->numeric && columns->rows >= 3 &&
                        (column->tally.distinct == columns->rows || rising || falls + 1 == columns->rows);
}

static Cue direction_of(Span word) {
    if (word_is(word, WORD_TO)) {
        return CUE_TO;
    }
    return word_is(word, WORD_FROM) ? CUE_FROM : word_is(word, WORD_VIA) ? CUE_VIA : CUE_NONE;
}

static Cue noun_of(Span word) {
    if (word_is(word, WORD_DISK)) {
        return CUE_DISK;
    }
    return word_is(word, WORD_STEP) ? CUE_STEP : word_is(word, WORD_DEPTH) ? CUE_IGNORE : CUE_NONE;
}

static bool is_wording(const Column *column) {
    return !column->is_mark && !column->varies && !column->numeric &&
           !(column->is_short && is_upper(column->usual.data[0]));
}

static void read_words_before(Columns *columns, size_t at) {
    Column *column = &columns->columns[at];
    size_t words = 0;
    for (size_t i = at; i-- > 0 && words < CUE_REACH && column->direction == CUE_NONE;) {
        const Column *before = &columns->columns[i];
        if (before->is_mark) {
            continue;
        }
        if (!is_wording(before)) {
            break;
        }
        const bool filler =
            span_is(before->usual, "no") || span_is(before->usual, "number") || span_is(before->usual, "nr");
        if (words == 0 && !filler) {
            column->noun = noun_of(before->usual);
            column->after_peg_word = word_is(before->usual, WORD_PEG);
        }
        words += !filler;
        column->direction = direction_of(before->usual);
        column->direction_at = i;
    }
}

static void read_words_after(Columns *columns, size_t at) {
    Column *column = &columns->columns[at];
    size_t i = at + 1;
    while (i < columns->count && columns->columns[i].is_mark) {
        i++;
    }
    if (i == columns->count || !is_wording(&columns->columns[i])) {
        return;
    }
    const Span word = columns->columns[i].usual;
    const bool from = word_is(word, WORD_FROM_AFTER);
    if (column->direction == CUE_NONE && (from || word_is(word, WORD_TO_AFTER))) {
        column->direction = from ? CUE_FROM : CUE_TO;
        column->direction_at = i;
    }
    /* "1 disk" and "1个盘子" are amounts, where "1号盘" and "the small disk" are names. */
    const bool amount =
        !column->varies && span_is(column->usual, "1") && i == at + 1 &&
        (word_is(word, WORD_DISKS) || ((uint8_t)word.data[0] < 0x80 && word_is(word, WORD_DISK)));
    /* "第3个盘" is the third disk, where "第3步" is the third step. */
    const bool ordinal = column->noun == CUE_STEP && !column->counts_up &&
                         (uint8_t)word.data[0] >= FIRST_UNSPACED_SCRIPT_BYTE && !word_is(word, WORD_MOVES);
    const bool adjective = column->noun == CUE_NONE && !column->numeric && !column->is_short;
    if (column->noun == CUE_NONE && amount) {
        column->noun = CUE_IGNORE;
    } else if ((ordinal || adjective) && word_is(word, WORD_DISK)) {
        column->noun = CUE_DISK;
    }
}

/* A heading such as "step,from,to" names the columns, where it has a role for each. */
static void read_heading(Columns *columns) {
    const Row *first = &columns->group.rows[0];
    Cue cues[MAX_COLUMNS];
    size_t count = 0;
    for (size_t i = 0; i < first->heading_count; i++) {
        const Span word = first->heading[i].text;
        Cue cue = direction_of(word) != CUE_NONE ? direction_of(word) : noun_of(word);
        cue = span_is(word, "move") || span_is(word, "#") ? CUE_STEP : cue;
        if (first->heading[i].kind == TOKEN_NUMBER ||
            (first->heading[i].kind == TOKEN_WORD && is_short_name(word))) {
            return;
        }
        if (cue != CUE_NONE && (count == 0 || cues[count - 1] != cue)) {
            cues[count++] = cue;
        }
    }
    size_t open = 0;
    for (size_t i = 0; i < columns->count; i++) {
        open += column_is_open(&columns->columns[i]);
        if (columns->columns[i].direction != CUE_NONE) {
            return;
        }
    }
    size_t start = 0;
    while (start < columns->count && !column_is_open(&columns->columns[start])) {
        start++;
    }
    if (open == count + 1 && count > 0 && columns->columns[start].counts_up) {
        columns->columns[start++].noun = CUE_STEP; /* a row index, which needs no heading */
        open--;
    }
    for (size_t i = start, next = 0; open == count && i < columns->count; i++) {
        Column *column = &columns->columns[i];
        if (column_is_open(column) && next < count) {
            *(cues[next] <= CUE_VIA ? &column->direction : &column->noun) = cues[next];
            column->direction_at = i;
            column->headed = true;
            next++;
        }
    }
}

void columns_describe(Group group, Columns *columns) {
    columns->group = group;
    columns->rows = MIN(group.count, SAMPLED_ROWS);
    columns->count = group.rows[0].count;
    for (size_t i = 0; i < columns->count; i++) {
        Column *column = &columns->columns[i];
        column->direction = column->noun = CUE_NONE;
        column->direction_at = 0;
        column->after_peg_word = column->headed = false;
        count_values(columns, i);
    }
    for (size_t i = 0; i < columns->count; i++) {
        if (!columns->columns[i].is_mark) {
            read_words_before(columns, i);
            read_words_after(columns, i);
        }
    }
    read_heading(columns);
}

size_t columns_agreement(const Columns *columns, size_t a, size_t b) {
    size_t equal = 0;
    for (const Row *row = columns->group.rows; row < columns->group.rows + columns->rows; row++) {
        equal += span_alike(row->tokens[a].text, row->tokens[b].text);
    }
    return equal;
}

size_t column_rows_among(const Column *column, const Tally *names) {
    size_t rows = 0;
    for (size_t i = 0; i < column->tally.distinct; i++) {
        rows += tally_count(names, column->tally.values[i]) > 0 ? column->tally.counts[i] : 0;
    }
    return rows;
}
