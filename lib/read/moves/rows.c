#include "rows.h"

#include "huger/base/memory.h"
#include "huger/input/clauses.h"
#include "huger/input/lines.h"

#include <stdlib.h>

enum { MOST_BLOCK_LINES = 6, PROMPTED_ROWS = 8 };

static uint64_t shape_of(Tokens tokens) {
    uint64_t shape = tokens.count;
    for (size_t i = 0; i < tokens.count; i++) {
        shape = (shape << 7 | shape >> 57) * 31 + token_shape(&tokens.items[i]);
    }
    return shape;
}

static void add_row(void *context, Tokens tokens) {
    Group *all = context;
    while (tokens.count > 0 && token_is_mark(&tokens.items[tokens.count - 1], ".,;!")) {
        tokens.count--;
    }
    if (tokens.count <= MAX_COLUMNS && tokens_solid_count(tokens) >= 2) {
        const Row row = {tokens, all->count > 0 ? all->rows[all->count - 1].tokens : (Tokens){0},
                         shape_of(tokens)};
        all->rows = memory_grow(all->rows, all->count, sizeof row);
        all->rows[all->count++] = row;
    }
}

/* Without any prompt that runs into it. */
static Tokens take_line(Tokens *rest) {
    size_t count = 1;
    while (count < rest->count && !rest->items[count].starts_line) {
        count++;
    }
    const Tokens line = tokens_between(*rest, 0, count);
    *rest = tokens_between(*rest, count, rest->count);
    return tokens_between(line, line_prompt_length(line), count);
}

/* A prompt in unknown words makes the first move's row one of a kind; without it, the row is like the next.
 */
static void drop_prompts(Group all) {
    for (size_t i = 0; i + 1 < MIN(all.count, PROMPTED_ROWS); i++) {
        Row *row = &all.rows[i];
        for (size_t next = i + 1;
             next < MIN(all.count, i + 3) && row->tokens.count > all.rows[next].tokens.count; next++) {
            const Tokens end = tokens_between(row->tokens, row->tokens.count - all.rows[next].tokens.count,
                                              row->tokens.count);
            if (token_is_mark(end.items - 1, ":?>=") && shape_of(end) == all.rows[next].shape &&
                !tokens_narrate(row->tokens)) {
                *row = (Row){end, .shape = shape_of(end)};
            }
        }
    }
}

/* Lines repeat as tokens do. A game of one move is one block. */
static void cut_into_blocks(Tokens window, Group *all) {
    Tokens *lines = memory_zeroed(window.count, sizeof *lines);
    uint64_t *shapes = memory_zeroed(window.count, sizeof *shapes);
    size_t count = 0;
    while (window.count > 0) {
        const Tokens line = lines[count] = take_line(&window);
        if (tokens_solid_count(line) > 0) {
            const bool comma = token_is_mark(&line.items[line.count - 1], ",");
            const bool worded = line.items->kind == TOKEN_WORD && !line.items->is_short;
            shapes[count++] = span_hash(shape_of(tokens_between(line, 0, line.count - comma)),
                                        span_head(line.items->text, worded ? SIZE_MAX : 0));
        }
    }
    Period period = period_find(shapes, count, 1, MOST_BLOCK_LINES);
    period = period.length == 0 && count <= MOST_BLOCK_LINES ? (Period){0, count, count} : period;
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
    return x->shape != y->shape ? (x->shape > y->shape) - (x->shape < y->shape)
                                : (x->tokens.items > y->tokens.items) - (x->tokens.items < y->tokens.items);
}

Group rows_of(Tokens window, Framing framing) {
    Group all = {0};
    if (framing == FRAME_BLOCKS) {
        cut_into_blocks(window, &all);
    }
    while (framing == FRAME_CLAUSES && window.count > 0) {
        clauses_cut(take_line(&window), add_row, &all);
    }
    drop_prompts(all);
    if (all.count > 1) {
        qsort(all.rows, all.count, sizeof *all.rows, compare_rows);
    }
    return all;
}

bool group_next(Group *rows, Group *group) {
    *group = (Group){rows->rows, 0};
    for (; rows->count > 0 && rows->rows->shape == group->rows->shape &&
           rows->rows->tokens.count == group->rows->tokens.count;
         rows->count--) {
        rows->rows++;
        group->count++;
    }
    return group->count > 0;
}

Span row_text(const Row *row) {
    return span_between(row->tokens.items->text.data,
                        span_end(row->tokens.items[row->tokens.count - 1].text));
}
