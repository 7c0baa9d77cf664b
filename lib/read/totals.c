#include "totals.h"

#include "tokens.h"
#include "words.h"

enum { MAX_TOKENS = 48 };

typedef struct {
    Token tokens[MAX_TOKENS + 3]; /* empty ones stand after the last, so that looking ahead is safe */
    size_t count;
} Line;

/* 1,023 is one number. */
static void join_thousands(Token *number, Span *rest) {
    while (number->kind == TOKEN_NUMBER && rest->size >= 4 && rest->data[0] == ',' &&
           span_is_digits((Span){rest->data + 1, 3}) && glyph_peek(span_after(*rest, 4)) != GLYPH_DIGIT) {
        number->text.size += 4;
        *rest = span_after(*rest, 4);
    }
}

static void split(Span text, Line *line) {
    line->count = 0;
    while (line->count < MAX_TOKENS && token_take(&text, GRAIN_WORDS, &line->tokens[line->count])) {
        join_thousands(&line->tokens[line->count++], &text);
    }
    for (size_t i = 0; i < 3; i++) {
        line->tokens[line->count + i] = (Token){.text = span_of(""), .kind = TOKEN_WORD, .spaced = true};
    }
}

static uint64_t value_of(Span number) {
    uint64_t value = 0;
    for (size_t i = 0; i < number.size; i++) {
        if (is_digit(number.data[i]) && (__builtin_mul_overflow(value, 10, &value) ||
                                         __builtin_add_overflow(value, number.data[i] - '0', &value))) {
            return UINT64_MAX;
        }
    }
    return value;
}

static bool says(const Line *line, WordKind kind) {
    for (size_t i = 0; i < line->count; i++) {
        if (word_is(line->tokens[i].text, kind)) {
            return true;
        }
    }
    return false;
}

static bool is_disk_word(const Token *token) {
    return (word_is(token->text, WORD_DISKS) || word_is(token->text, WORD_DISK)) &&
           !word_is(token->text, WORD_MOVES);
}

/* A whole number that is no part of a formula, a decimal or a time, and counts nothing else. */
static bool is_free_number(const Line *line, size_t i) {
    const Token *token = &line->tokens[i];
    if (token->kind != TOKEN_NUMBER) {
        return false;
    }
    const bool decimal_follows =
        token_is_mark(token + 1, ".:,") && token[2].kind == TOKEN_NUMBER && !token[2].spaced;
    if (decimal_follows || token_is_mark(token + 1, "^*/%") || is_disk_word(token + 1) ||
        word_is(token[1].text, WORD_MEASURE) || span_is(token[1].text, "pegs") ||
        (token_is_mark(token + 1, "-") && (is_disk_word(token + 2) || token[2].kind == TOKEN_NUMBER))) {
        return false;
    }
    if (i < 2) {
        return true;
    }
    const bool decimal = token_is_mark(token - 1, ".:,") && !token->spaced && token[-2].kind == TOKEN_NUMBER;
    const bool operand =
        token_is_mark(token - 1, "^*/+") || (token_is_mark(token - 1, "-") && token[-2].text.size <= 2);
    const bool bold = token_is_mark(token - 1, "*") && token_is_mark(token - 2, "*") &&
                      (i < 3 || token[-3].kind != TOKEN_NUMBER);
    return !decimal && (!operand || bold) && !(token_is_mark(token - 1, "=") && span_is(token[-2].text, "n"));
}

static bool names_total(const Line *line, size_t i) {
    const Token *token = &line->tokens[i];
    if (word_is(token->text, WORD_MOVES)) {
        return !word_is(token[1].text, WORD_MEASURE) && !token_is_mark(token + 1, "/");
    }
    /* "Total: 7" and "Move count: 7", but not "Total calls: 15" or "Disk count: 3". */
    const bool of_moves = i == 0 || token[-1].kind != TOKEN_WORD || span_is(token[-1].text, "move") ||
                          span_is(token[-1].text, "step") || word_is(token[-1].text, WORD_TOTAL);
    return word_is(token->text, WORD_TOTAL) && of_moves &&
           (token[1].kind != TOKEN_WORD || span_is(token[1].text, "is"));
}

/* The number that ends the clause after a word such as "moves". */
static bool number_after(const Line *line, size_t word, Total *total) {
    bool found = false;
    bool adjacent = true;
    for (size_t i = word + 1; i < line->count && !word_is(line->tokens[i].text, WORD_MEASURE); i++) {
        const Token *token = &line->tokens[i];
        if (token_is_mark(token, "[{") || (found && token_is_mark(token, ",;(|"))) {
            break;
        }
        const bool heading = token_is_mark(token + 1, ":)") && !adjacent;
        const bool labelled = word_is(token[-1].text, WORD_PEG) || is_disk_word(token - 1);
        if (is_free_number(line, i) && !heading && !labelled && (!found || token_is_mark(token - 1, "=:"))) {
            *total = (Total){.value = value_of(token->text), .unsure = !adjacent};
            found = true;
        }
        adjacent = adjacent && token->kind != TOKEN_WORD;
    }
    return found;
}

bool totals_is_lone_number(Span text, Span *digits) {
    Token token;
    const bool number = token_take(&text, GRAIN_WORDS, &token) && token.kind == TOKEN_NUMBER;
    *digits = token.text;
    return number && skip_blanks(text, true).size == 0;
}

Lead totals_lead(Span text) {
    Line line;
    split(text, &line);
    if (line.count == 0) {
        return LEAD_NONE;
    }
    if (says(&line, WORD_MOVES)) {
        return LEAD_TOTAL;
    }
    const bool asks = token_is_mark(&line.tokens[line.count - 1], ":?>=") || says(&line, WORD_DISKS);
    return asks ? LEAD_PROMPT : LEAD_NONE;
}

bool totals_find(Span text, Lead lead, Total *total) {
    Line line;
    split(text, &line);
    if (line.count == 1 && line.tokens[0].kind == TOKEN_NUMBER) {
        *total = (Total){.value = value_of(line.tokens[0].text), .unsure = true};
        return lead != LEAD_PROMPT;
    }
    bool has_number = false;
    for (size_t i = 0; i < line.count; i++) {
        has_number = has_number || line.tokens[i].kind == TOKEN_NUMBER;
    }
    bool found = false;
    for (size_t i = 1; has_number && !found && i < line.count; i++) {
        const size_t number = i > 1 && span_is(line.tokens[i - 1].text, "total") ? i - 2 : i - 1;
        const bool ordinal = number > 0 && word_is(line.tokens[number - 1].text, WORD_STEP);
        found = is_free_number(&line, number) && !ordinal && word_is(line.tokens[i].text, WORD_MOVES) &&
                !word_is(line.tokens[i].text, WORD_DISK) && names_total(&line, i);
        *total = (Total){.value = value_of(line.tokens[number].text)};
    }
    for (size_t i = 0; has_number && !found && i < line.count; i++) {
        found = names_total(&line, i) && number_after(&line, i, total);
    }
    total->of_shortest = found && says(&line, WORD_SHORTEST);
    return found;
}

bool totals_guess(Span text, Total *total) {
    Line line;
    split(text, &line);
    size_t numbers = 0;
    bool free_number = false;
    for (size_t i = 0; i < line.count; i++) {
        const Token *token = &line.tokens[i];
        if (token->kind == TOKEN_NUMBER && (i + 1 == line.count || !is_disk_word(token + 1))) {
            numbers++;
            /* "Lab 6" names something, where "Summe: 6" and "6 tahu" count. */
            const bool names =
                i + 1 == line.count && i > 0 && token[-1].kind == TOKEN_WORD && token->spaced && i <= 2;
            free_number = is_free_number(&line, i) && !names &&
                          (i == 0 || !(word_is(token[-1].text, WORD_PEG) || is_disk_word(token - 1)));
            *total = (Total){.value = value_of(token->text), .guessed = true};
        }
    }
    return numbers == 1 && free_number && !says(&line, WORD_MEASURE) && !says(&line, WORD_NARRATION) &&
           !says(&line, WORD_DEPTH);
}
