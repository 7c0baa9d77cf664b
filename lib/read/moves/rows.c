#include "rows.h"

#include "huger/base/memory.h"
#include "huger/input/clauses.h"
#include "huger/input/lines.h"

#include <stdlib.h>

enum { MOST_BLOCK_LINES = 6, PROMPTED_ROWS = 8, ROWS_COMPARED = 2 };

/* Equal for rows that line up token by token. Unlike line_shape, it lets the words differ, since the names of
 * the pegs are not known yet. */
static uint64_t shape_of(Tokens tokens) {
    uint64_t shape = tokens.count;
    for (size_t i = 0; i < tokens.count; i++) {
        shape = (shape << 7 | shape >> 57) * 31 + token_shape(&tokens.items[i]);
    }
    return shape;
}

static void add_row(void *context, Tokens tokens) {
    Group *all = context;
    while (tokens.count > 0 && token_is_mark(&tokens.items[tokens.count - 1], FINAL_STOPS)) {
        tokens.count--;
    }
    if (tokens.count > MAX_COLUMNS || tokens_solid_count(tokens) < 2) {
        return;
    }
    Row row = {.tokens = tokens, .shape = shape_of(tokens)};
    if (all->count > 0) {
        row.row_before = all->rows[all->count - 1].tokens;
    }
    all->rows = memory_grow(all->rows, all->count, sizeof row);
    all->rows[all->count++] = row;
}

/* Without any prompt that runs into it. */
static Tokens take_line(Tokens *rest) {
    size_t count = 1;
    while (count < rest->count && !rest->items[count].starts_line) {
        count++;
    }
    const Tokens line = tokens_between(*rest, 0, count);
    *rest = tokens_between(*rest, count, rest->count);
    return line_without_prompt(line);
}

/* A prompt in unknown words makes the first move's row one of a kind. Without it, the row is like a later
 * one. */
static void drop_unknown_prompt(Row *row, const Row *later) {
    const Tokens end =
        tokens_between(row->tokens, row->tokens.count - later->tokens.count, row->tokens.count);
    const Token *before_end = end.items - 1;
    if (token_may_end_prompt(before_end) && shape_of(end) == later->shape && !tokens_narrate(row->tokens)) {
        *row = (Row){.tokens = end, .shape = later->shape};
    }
}

static void drop_unknown_prompts(Group all) {
    for (size_t i = 0; i + 1 < MIN(all.count, PROMPTED_ROWS); i++) {
        const size_t end = MIN(all.count, i + 1 + ROWS_COMPARED);
        for (size_t later = i + 1; later < end && all.rows[i].tokens.count > all.rows[later].tokens.count;
             later++) {
            drop_unknown_prompt(&all.rows[i], &all.rows[later]);
        }
    }
}

/* Within a block, "From: A" and "To: C" must differ, so the first word counts. A final comma does not, since
 * the last item of a list has none. */
static uint64_t shape_in_block(Tokens line) {
    if (token_is_mark(&line.items[line.count - 1], ",")) {
        line.count--;
    }
    const Token *first = line.items;
    const bool opens_with_word = first->kind == TOKEN_WORD && !first->is_short;
    return span_hash(shape_of(line), opens_with_word ? first->text : span_of(""));
}

/* A block is as many lines as it takes for their shapes to repeat. */
static void cut_into_blocks(Tokens window, Group *all) {
    Tokens *lines = memory_zeroed(window.count, sizeof *lines);
    uint64_t *shapes = memory_zeroed(window.count, sizeof *shapes);
    size_t count = 0;
    while (window.count > 0) {
        const Tokens line = take_line(&window);
        if (tokens_solid_count(line) > 0) {
            lines[count] = line;
            shapes[count++] = shape_in_block(line);
        }
    }
    Period period = period_find(shapes, count, 1, MOST_BLOCK_LINES);
    const bool may_be_one_move = period.length == 0 && count <= MOST_BLOCK_LINES;
    if (may_be_one_move) {
        period = (Period){.start = 0, .end = count, .length = count};
    }
    for (size_t i = period.start; period.length > 1 && i + period.length <= period.end; i += period.length) {
        const Tokens last = lines[i + period.length - 1];
        add_row(all, (Tokens){lines[i].items, (size_t)(last.items + last.count - lines[i].items)});
    }
    free(lines);
    free(shapes);
}

static int compare_rows(const void *a, const void *b) {
    const Row *x = a;
    const Row *y = b;
    if (x->shape != y->shape) {
        return x->shape < y->shape ? -1 : 1;
    }
    return (x->tokens.items > y->tokens.items) - (x->tokens.items < y->tokens.items);
}

Group rows_of(Tokens window, RowKind kind) {
    Group all = {0};
    if (kind == ROWS_OF_BLOCKS) {
        cut_into_blocks(window, &all);
    } else {
        while (window.count > 0) {
            clauses_cut(take_line(&window), add_row, &all);
        }
    }
    drop_unknown_prompts(all);
    if (all.count > 1) {
        qsort(all.rows, all.count, sizeof *all.rows, compare_rows);
    }
    return all;
}

static bool line_up(const Row *a, const Row *b) {
    return a->shape == b->shape && a->tokens.count == b->tokens.count;
}

bool group_next(Group *rows, Group *group) {
    size_t count = 0;
    while (count < rows->count && line_up(&rows->rows[0], &rows->rows[count])) {
        count++;
    }
    if (count == 0) {
        return false;
    }
    *group = (Group){rows->rows, count};
    *rows = (Group){rows->rows + count, rows->count - count};
    return true;
}

Span row_text(const Row *row) {
    return span_between(row->tokens.items->text.data,
                        span_end(row->tokens.items[row->tokens.count - 1].text));
}
