#include "peg_pair.h"

#include "naming.h"
#include "words.h"

#include <sys/param.h>

/* Evidence is added up in tenths of a point. One cue, or names from one series, nearly reaches the mark. */
enum { PASS_MARK = 40 };

/* The direction of an arrow between two columns that have no other field between them. */
static int arrow_between(const Columns *columns, size_t first, size_t second) {
    int direction = 0;
    for (size_t i = first + 1; i < second; i++) {
        const Column *column = &columns->columns[i];
        if (column->varies || column->numeric) {
            return 0;
        }
        direction += column->is_mark ? arrow_direction(column->usual) : 0;
    }
    return (direction > 0) - (direction < 0);
}

/* The second column's cue does not count where it stands at or before the first. */
static Cue second_cue(const Columns *columns, size_t first, size_t second) {
    const Column *column = &columns->columns[second];
    return column->direction_at > first ? column->direction : CUE_NONE;
}

static Cue first_cue(const Columns *columns, size_t first, size_t second) {
    const Column *column = &columns->columns[first];
    return column->direction_at < second ? column->direction : CUE_NONE;
}

static int weigh_cues(const Columns *columns, size_t first, size_t second) {
    const Cue a = first_cue(columns, first, second);
    const Cue b = second_cue(columns, first, second);
    if (a == CUE_VIA || b == CUE_VIA) {
        return -60;
    }
    const int words = (a == CUE_FROM || b == CUE_FROM ? 25 : 0) + (a == CUE_TO || b == CUE_TO ? 20 : 0);
    const int cues = MAX(words, arrow_between(columns, first, second) != 0 ? 40 : 0);
    /* In a lone row nothing varies, so "from Red to Blue" has its cues alone to show for itself. */
    const bool close = columns->rows == 1 && cues >= PASS_MARK && second + 1 >= columns->count - 1 &&
                       second - first <= 3 && !columns->columns[first].is_short &&
                       !columns->columns[second].is_short;
    return cues + (close ? 25 : 0);
}

static int weigh_column(const Columns *columns, const Column *column, const Tally *known) {
    int weight = 0;
    if (known->distinct > 0) {
        weight += 4 * column_rows_among(column, known) >= 3 * columns->rows ? 30 : -10;
    }
    if (column->noun != CUE_NONE) {
        weight -= column->noun == CUE_DISK && !column->headed ? (column->numeric ? 30 : 5) : 80;
    }
    if (!column->varies) {
        const Span word = column->usual;
        const bool likely =
            (column->is_short && (column->numeric || is_upper(word.data[0]))) || word_is(word, WORD_PEG_NAME);
        const bool wording = word_is(word, WORD_PEG) || word_is(word, WORD_DISK) ||
                             word_is(word, WORD_DISKS) || span_is(word, "from") || span_is(word, "to");
        weight += likely ? 5 : column->is_short ? -5 : -10;
        weight -= (wording ? 30 : 0) + (columns->rows >= 3 ? 20 : 0);
    }
    return weight - (column->counts_up && columns->rows > 3 ? 60 : 0);
}

static bool same_neighbour(const Columns *columns, size_t first, size_t second) {
    const Column *all = columns->columns;
    const bool before = first > 0 && second > first + 1 && !all[first - 1].is_mark &&
                        !all[first - 1].varies && span_alike(all[first - 1].usual, all[second - 1].usual);
    const bool after = second + 1 < columns->count && second > first + 1 && !all[first + 1].is_mark &&
                       !all[first + 1].varies && span_alike(all[first + 1].usual, all[second + 1].usual);
    return before || after;
}

/* Two that share a few names and differ within a line are the pegs. */
static int weigh_values(const Columns *columns, size_t first, size_t second) {
    const Column *a = &columns->columns[first];
    const Column *b = &columns->columns[second];
    const int rows = (int)columns->rows;
    Tally both = a->tally;
    for (size_t i = 0; i < b->tally.distinct; i++) {
        tally_add(&both, b->tally.values[i], b->tally.counts[i]);
    }
    const int agreement = (int)columns_agreement(columns, first, second);
    int weight = -100 * agreement / rows -
                 (both.distinct == MAX_TALLIED ? 100 : 5 * MAX((int)both.distinct - MIN_PEGS, 0));
    if (a->varies && b->varies) {
        const int shared = (int)(column_rows_among(a, &b->tally) + column_rows_among(b, &a->tally));
        weight += shared > 0 ? 40 + 15 * shared / rows : rows > 3 ? -20 : 10;
    }
    const Token *row = columns->group.rows[0].tokens;
    const Token *last = columns->group.rows[columns->rows - 1].tokens;
    if (naming_are_neighbours(row[first].text, row[second].text) ||
        naming_are_neighbours(last[first].text, last[second].text)) {
        weight += a->numeric ? 25 : 35;
    }
    weight -= a->numeric != b->numeric || a->is_short != b->is_short ? (rows > 3 ? 50 : 30) : 0;
    const bool disk_and_peg = a->noun == CUE_DISK && (b->after_peg_word || 5 * agreement > rows);
    return weight - (disk_and_peg && a->numeric ? 60 : 0);
}

bool columns_are_bare(const Columns *columns) {
    for (const Column *column = columns->columns; column < columns->columns + columns->count; column++) {
        if (column->is_mark ? arrow_direction(column->usual) != 0
                            : !column_is_open(column) || column->headed) {
            return false;
        }
    }
    return true;
}

static void orient(const Columns *columns, size_t first, size_t second, PegPair *pair) {
    const int arrow = arrow_between(columns, first, second);
    const Cue a = first_cue(columns, first, second);
    const Cue b = second_cue(columns, first, second);
    const bool backwards = arrow != 0 ? arrow < 0 : b == CUE_FROM && a != CUE_FROM;
    *pair = (PegPair){
        backwards ? second : first, backwards ? first : second, weigh_cues(columns, first, second) > 0,
        arrow == 0 && a == CUE_TO && b == CUE_NONE && columns->columns[first].direction_at + 1 == first};
}

/* Three bare numbers are DISK FROM TO by definition, so the numbers get no vote. */
static bool is_bare_triple(const Columns *columns, size_t *first, size_t *second) {
    size_t open[MAX_COLUMNS];
    size_t count = 0;
    for (size_t i = 0; i < columns->count; i++) {
        if (!columns->columns[i].is_mark) {
            open[count++] = i;
        }
    }
    if (count != 3 || !columns_are_bare(columns)) {
        return false;
    }
    *first = open[1];
    *second = open[2];
    const Column *a = &columns->columns[*first];
    const Column *b = &columns->columns[*second];
    return a->numeric && b->numeric && columns->columns[open[0]].is_short &&
           a->tally.distinct < MAX_TALLIED && b->tally.distinct < MAX_TALLIED &&
           columns_agreement(columns, *first, *second) <= (columns->rows + 1) / 3 &&
           (columns->rows > 2 || (a->usual.size == 1 && b->usual.size == 1));
}

/* "A B C" again and again stands under drawn towers. */
static bool is_ruler(const Columns *columns) {
    bool constant = columns->rows > 1 && columns->count >= MIN_PEGS && columns_are_bare(columns);
    for (size_t i = 0; constant && i < columns->count; i++) {
        const Column *column = &columns->columns[i];
        constant = !column->numeric && !column->is_mark && !column->varies;
    }
    return constant;
}

static bool is_decimal(const Columns *columns, size_t first, size_t second) {
    const Token *row = columns->group.rows[0].tokens;
    return second == first + 2 && row[first].kind == TOKEN_NUMBER && token_is_mark(&row[first + 1], ".") &&
           !row[second].spaced;
}

bool peg_pair_find(const Columns *columns, const Tally *known, PegPair *pair) {
    size_t first = 0;
    size_t second = 0;
    if (is_bare_triple(columns, &first, &second)) {
        orient(columns, first, second, pair);
        return true;
    }
    int weights[MAX_COLUMNS];
    size_t solid = 0;
    for (size_t i = 0; i < columns->count; i++) {
        weights[i] = columns->columns[i].is_mark ? 0 : weigh_column(columns, &columns->columns[i], known);
        solid += !columns->columns[i].is_mark;
    }
    const int alone = solid == 2 && columns_are_bare(columns) ? (columns->rows >= 3 ? 50 : 10) : 0;
    if (is_ruler(columns)) {
        return false;
    }
    int best = PASS_MARK - 1;
    for (size_t a = 0; a < columns->count; a++) {
        int distance = 0;
        for (size_t b = a + 1; b < columns->count && !columns->columns[a].is_mark; b++) {
            if (columns->columns[b].is_mark || is_decimal(columns, a, b)) {
                continue;
            }
            const int weight = weights[a] + weights[b] + weigh_cues(columns, a, b) +
                               weigh_values(columns, a, b) + (same_neighbour(columns, a, b) ? 15 : 0) +
                               alone - distance;
            /* Among numbers, a tie goes to the later pair: the step and the disk come first. */
            if (weight > best || (weight == best && best >= PASS_MARK && columns->columns[a].numeric)) {
                best = weight;
                orient(columns, a, b, pair);
            }
            distance += column_is_open(&columns->columns[b]) ? 3 : 1;
        }
    }
    return best >= PASS_MARK;
}
