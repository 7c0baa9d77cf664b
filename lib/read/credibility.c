#include "credibility.h"

#include "naming.h"
#include "words.h"

enum { FEW_ROWS = 3, MANY_ROWS = 7, FEW_WORDS = 4, MOST_WORDS = 16 };

static bool is_glued(const Token *left, const Token *right) {
    return !right->spaced && left->kind == TOKEN_WORD && right->kind == TOKEN_WORD &&
           (uint8_t)left->text.data[0] < 0x80 && (uint8_t)right->text.data[0] < 0x80;
}

/* The M of Martin, or the 3 of 1.3.7. */
static bool is_fragment(const Row *row, size_t at) {
    const Token *token = &row->tokens[at];
    const bool after =
        at > 0 && (is_glued(token - 1, token) || (token_is_mark(token - 1, "._") && !token->spaced));
    const bool before = at + 1 < row->count && is_glued(token, token + 1);
    const bool in_figure = at + 2 < row->count && token_is_mark(token + 1, "._") && !token[2].spaced;
    return after || before || in_figure;
}

static bool has_whole_names(const Wording *wording) {
    return !is_fragment(wording->group.rows, wording->to) &&
           (wording->from == NO_COLUMN || !is_fragment(wording->group.rows, wording->from));
}

static bool are_peg_names(Span from, Span to, const Tally *given) {
    return (naming_are_neighbours(from, to) && naming_is_usual(from) && naming_is_usual(to)) ||
           (word_is(from, WORD_PEG_NAME) && word_is(to, WORD_PEG_NAME)) ||
           (tally_count(given, from) > 0 && tally_count(given, to) > 0);
}

/* A few names, each now a source and now a target. The letters of "of", "to" and "or" do that too. */
static bool pegs_take_turns(const Wording *wording, const Columns *columns) {
    Tally all = {0};
    wording_tally_pegs(wording, &all);
    const Column *to = &columns->columns[wording->to];
    const Column *from = wording->from == NO_COLUMN ? to : &columns->columns[wording->from];
    bool capitals = true;
    for (size_t row = 0; row < columns->rows; row++) {
        capitals = capitals && is_upper(wording->group.rows[row].tokens[wording->to].text.data[0]);
    }
    bool odd_letters = false;
    for (size_t i = 0; i < all.distinct; i++) {
        const Span name = all.values[i];
        odd_letters = odd_letters || (name.size == 1 && is_letter(name.data[0]) && !is_upper(name.data[0]) &&
                                      !naming_is_usual(name));
    }
    const size_t most = columns->rows < MANY_ROWS ? MIN_PEGS + (columns->rows > FEW_ROWS) : MAX_PEGS + 1;
    return columns->rows >= FEW_ROWS && all.distinct <= most && from->varies && to->varies &&
           column_rows_among(from, &to->tally) > 0 &&
           (has_whole_names(wording) || capitals || (columns->rows >= MANY_ROWS && !odd_letters));
}

static bool speaks_of_moves(const Row *row) {
    for (const Token *token = row->tokens; token < row->tokens + row->count; token++) {
        const bool noun = word_is(token->text, WORD_DISK) || word_is(token->text, WORD_PEG);
        if (span_starts(token->text, "move") || (noun && !span_is(token->text, "the"))) {
            return true;
        }
    }
    return false;
}

/* Words and numbers that are no field. */
static size_t other_words(const Wording *wording) {
    const Row *row = wording->group.rows;
    size_t words = 0;
    for (size_t i = 0; i < row->count; i++) {
        words += row->tokens[i].kind != TOKEN_MARK && wording->roles[i] > ROLE_STEP;
    }
    return words;
}

/* "->" or "→", where the < and > of an address or a tag do not count. */
static bool has_arrow(const Row *row) {
    for (size_t i = 1; i + 1 < row->count; i++) {
        const Token *token = &row->tokens[i];
        const int direction = token->kind == TOKEN_MARK ? arrow_direction(token->text) : 0;
        if (direction != 0 && (token->text.size > 1 || token_is_mark(token - direction, "-="))) {
            return true;
        }
    }
    return false;
}

static bool reads_as_a_move(const Wording *wording, const Columns *columns, const Tally *given_pegs) {
    const Row *row = wording->group.rows;
    const Span from = row->tokens[wording->from].text;
    const Span to = row->tokens[wording->to].text;
    const size_t words = other_words(wording);
    const bool whole = has_whole_names(wording) && words <= MOST_WORDS;
    const bool both_cued = columns->columns[wording->from].direction == CUE_FROM &&
                           columns->columns[wording->to].direction == CUE_TO;
    if (are_peg_names(from, to, given_pegs)) {
        const bool article = wording->from == 0 && span_is(from, "a") && words > FEW_WORDS;
        return both_cued || (whole && !article) || (words == 0 && is_upper(from.data[0]));
    }
    if (words == 0) {
        return whole && has_arrow(row);
    }
    const bool alike =
        is_short_name(from) == is_short_name(to) && is_upper(from.data[0]) == is_upper(to.data[0]);
    if (speaks_of_moves(row)) {
        return whole && alike && (wording->cued || wording->disk_cued);
    }
    return whole && alike && both_cued && (is_short_name(from) || words == 2);
}

bool wording_is_credible(const Wording *wording, const Columns *columns, const Tally *given_pegs) {
    return pegs_take_turns(wording, columns) ||
           (wording->from == NO_COLUMN ? wording->disk_cued : reads_as_a_move(wording, columns, given_pegs));
}
