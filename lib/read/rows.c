#include "rows.h"

#include "huger/memory.h"
#include "words.h"

#include <stdlib.h>

enum { WORDS_COUNTED = 48 };

/* The first of the names to start inside the token, the longest where several do; or an empty span. */
static Span name_inside(Span token, const char *end, const Name *names, size_t count) {
    Span found = span_head(token, 0);
    for (const char *at = token.data; at < span_end(token) && found.size == 0; at++) {
        for (size_t i = 0; i < count; i++) {
            const Span there = span_head(span_between(at, end), names[i].size);
            const bool in_number = is_digit(*at) && (at > token.data || span_end(there) < span_end(token));
            if (there.size > found.size && !in_number && span_equal(there, name_span(&names[i]))) {
                found = there;
            }
        }
    }
    return found;
}

Tokens tokens_of(Span window, Grain grain, const Name *names, size_t name_count) {
    Tokens all = {0};
    const char *const end = span_end(window);
    for (Token token; token_take(&window, grain, &token);) {
        const Span name = name_inside(token.text, end, names, name_count);
        if (name.size > 0) {
            token.is_name = name.data == token.text.data;
            token.text = token.is_name ? name : span_between(token.text.data, name.data);
            token.kind = span_is_digits(token.text) ? TOKEN_NUMBER : TOKEN_WORD;
            window = span_between(span_end(token.text), end);
        }
        all.tokens = memory_grow(all.tokens, all.count, sizeof token);
        all.tokens[all.count++] = token;
    }
    return all;
}

/* Marks count as themselves; other tokens only as a likely name or as a longer word. */
static uint64_t shape_of(const Token *tokens, size_t count) {
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        const bool short_name = tokens[i].is_name || is_short_name(tokens[i].text);
        hash =
            span_hash(hash, tokens[i].kind == TOKEN_MARK ? tokens[i].text : span_of(short_name ? "n" : "w"));
    }
    return hash;
}

static void add_row(Group *all, const Token *first, const Token *end, bool trim_marks) {
    while (end > first && (trim_marks ? end[-1].kind == TOKEN_MARK : token_is_mark(end - 1, ".,;!"))) {
        end--;
    }
    while (trim_marks && first < end && first->kind == TOKEN_MARK) {
        first++;
    }
    size_t solid = 0;
    for (const Token *token = first; token < end; token++) {
        solid += token->kind != TOKEN_MARK;
    }
    if (solid < 2 || end - first > MAX_COLUMNS) {
        return;
    }
    Row row = {first, (uint32_t)(end - first), (uint32_t)all->count,
               .key = shape_of(first, (size_t)(end - first))};
    if (all->count > 0) {
        row.heading = all->rows[all->count - 1].tokens;
        row.heading_count = all->rows[all->count - 1].count;
    }
    all->rows = memory_grow(all->rows, all->count, sizeof row);
    all->rows[all->count++] = row;
}

/* Of the words that come up about as often as any, the one that does so first. */
static Span leading_word(Tokens tokens) {
    Span words[WORDS_COUNTED];
    size_t counts[WORDS_COUNTED] = {0};
    size_t known = 0;
    for (const Token *token = tokens.tokens; token < tokens.tokens + tokens.count; token++) {
        size_t i = 0;
        while (i < known && !span_equal(words[i], token->text)) {
            i++;
        }
        if (token->kind == TOKEN_WORD && !is_short_name(token->text) && i < WORDS_COUNTED) {
            words[i] = token->text;
            counts[i]++;
            known += i == known;
        }
    }
    size_t best = 0;
    for (size_t i = 1; i < known; i++) {
        best = counts[i] > 2 * counts[best] + 1 || (counts[best] < 3 && counts[i] >= 3) ? i : best;
    }
    return known > 0 && counts[best] > 1 ? words[best] : span_of("");
}

static void cut_at_brackets(Tokens tokens, Group *all) {
    const Token *open = NULL;
    for (const Token *token = tokens.tokens; token < tokens.tokens + tokens.count; token++) {
        if (token_is_mark(token, "([{")) {
            open = token;
        } else if (token_is_mark(token, ")]}") && open != NULL) {
            add_row(all, open, token + 1, false);
            open = NULL;
        }
    }
}

/* A table's row may go on after its arrow with a cell for each peg. */
static const Token *end_before_states(const Token *first, const Token *end) {
    size_t bars = 0;
    const Token *states = end;
    for (const Token *token = end - 1; token > first; token--) {
        if (token_is_mark(token, "|") && ++bars <= MIN_PEGS + 1) {
            states = token;
        } else if (token->kind == TOKEN_MARK && arrow_direction(token->text) != 0) {
            return bars > MIN_PEGS ? states : end;
        }
    }
    return end;
}

static const Token *end_of_sentence(const Token *first, const Token *end) {
    for (const Token *token = first; token + 1 < end; token++) {
        if (token - first > 4 && token_is_mark(token, ".") && token[1].spaced && !token[1].starts_line &&
            token[1].kind == TOKEN_WORD) {
            return token;
        }
    }
    return end;
}

static void add_cut_row(Group *all, const Token *first, const Token *end, Framing framing) {
    if (framing == FRAME_LEADING_WORD) {
        end = end_of_sentence(first, end);
    } else if (framing == FRAME_LINES && end > first && token_is_mark(first, "|")) {
        end = end_before_states(first, end);
    }
    add_row(all, first, end, framing != FRAME_LINES);
}

static void cut(Tokens tokens, Framing framing, Group *all) {
    const Span leader = framing == FRAME_LEADING_WORD ? leading_word(tokens) : span_of("");
    const Token *first = tokens.tokens;
    for (const Token *token = first; token < tokens.tokens + tokens.count; token++) {
        const bool starts_row = framing == FRAME_LEADING_WORD
                                    ? span_equal(token->text, leader)
                                    : token->starts_line || (framing == FRAME_BLANKS && token->spaced) ||
                                          (framing == FRAME_SEPARATORS && token_is_mark(token, ",;|"));
        if (starts_row) {
            add_cut_row(all, first, token, framing);
            first = token;
        }
    }
    add_cut_row(all, first, tokens.tokens + tokens.count, framing);
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t x = ((const Row *)a)->key;
    const uint64_t y = ((const Row *)b)->key;
    return (x > y) - (x < y);
}

static int compare_rows(const void *a, const void *b) {
    const Row *x = a;
    const Row *y = b;
    return x->key != y->key ? compare_keys(a, b) : (x->index > y->index) - (x->index < y->index);
}

void group_sort(Group rows) {
    if (rows.count > 1) {
        qsort(rows.rows, rows.count, sizeof *rows.rows, compare_rows);
    }
}

bool group_next(Group *rows, Group *group) {
    *group = (Group){rows->rows, 0};
    for (; rows->count > 0 && rows->rows->key == group->rows->key && rows->rows->count == group->rows->count;
         rows->count--) {
        rows->rows++;
        group->count++;
    }
    return group->count > 0;
}

/* A prompt with no newline makes the first move's row one of a kind. Without it the row has company, unless
 * the game has one move. */
static void drop_prompt(Row *row, Group sorted) {
    const bool asks = word_is(row->tokens->text, WORD_PROMPT);
    for (uint32_t skip = 1; skip + 2 <= row->count; skip++) {
        const Token *last = &row->tokens[skip - 1];
        const Row rest = {.key = shape_of(row->tokens + skip, row->count - skip)};
        if ((token_is_mark(last, ":?>=") || span_is(last->text, "：")) &&
            !tokens_narrate(row->tokens, skip) &&
            ((asks && token_is_mark(last, ":?")) ||
             bsearch(&rest, sorted.rows, sorted.count, sizeof rest, compare_keys) != NULL)) {
            row->tokens += skip;
            row->count -= skip;
            return;
        }
    }
}

Group rows_of(Tokens tokens, Framing framing) {
    Group all = {0};
    if (tokens.count == 0) {
        return all;
    }
    if (framing == FRAME_BRACKETS) {
        cut_at_brackets(tokens, &all);
    } else {
        cut(tokens, framing, &all);
    }
    group_sort(all);
    Group rest = all;
    for (Group group; framing == FRAME_LINES && group_next(&rest, &group);) {
        if (group.count == 1) {
            drop_prompt(group.rows, all);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        all.rows[i].key = shape_of(all.rows[i].tokens, all.rows[i].count);
    }
    group_sort(all);
    return all;
}

Span row_text(const Row *row) {
    return span_between(row->tokens[0].text.data, span_end(row->tokens[row->count - 1].text));
}

bool tokens_narrate(const Token *tokens, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Span next = i + 1 < count ? tokens[i + 1].text : span_of("");
        const bool several = tokens[i].kind == TOKEN_NUMBER && !span_is(tokens[i].text, "1");
        const bool tower = span_is(tokens[i].text, "tower") || span_is(tokens[i].text, "stack");
        const bool call = span_is(next, "(") && !tokens[i + 1].spaced && tokens[i].kind == TOKEN_WORD &&
                          (span_find(tokens[i].text, "hanoi") != NULL || span_starts(tokens[i].text, "to"));
        if (word_is(tokens[i].text, WORD_NARRATION) || (several && word_is(next, WORD_DISKS)) || call ||
            (tower && (span_is(next, "from") || span_is(next, "of")))) {
            return true;
        }
    }
    return false;
}
