#include "huger/input/lines.h"

bool token_may_end_prompt(const Token *token) {
    if (token_is_solid(token)) {
        return false;
    }
    for (size_t i = 0; i < token->text.size; i++) {
        if (!may_end_prompt(token->text.data[i])) {
            return false;
        }
    }
    return true;
}

/* "n = 3" and "disks = 3" state a value. They do not ask for one. */
static bool assigns_a_number(Tokens line, size_t at) {
    return token_is_mark(&line.items[at], "=") && at + 1 < line.count &&
           line.items[at + 1].kind == TOKEN_NUMBER;
}

size_t line_prompt_length(Tokens line) {
    Senses words = 0;
    bool has_number = false;
    bool in_brackets = false;
    for (size_t i = 0; i < line.count; i++) {
        const Token *token = &line.items[i];
        /* "Number of disks:" asks for the size, and "3 disks:" already knows it. */
        const bool asks_for_size =
            (words & (SENSE_DISKS | SENSE_SIZE)) && !has_number && !assigns_a_number(line, i);
        const bool asks = (words & SENSE_PROMPT) || asks_for_size;
        const bool is_question = i > 0 && !has_number && token_is_mark(token, "?");
        if (is_question || (asks && token_may_end_prompt(token))) {
            return i + 1;
        }
        words |= token->senses;
        /* Numbers in brackets are the choices, as in "Disks (1-9):". */
        if (token_is_mark(token, "([)]")) {
            in_brackets = token_is_mark(token, "([");
        }
        has_number |= token->kind == TOKEN_NUMBER && !in_brackets;
    }
    return 0;
}

Tokens line_without_prompt(Tokens line) {
    return tokens_between(line, line_prompt_length(line), line.count);
}

bool line_is_heading(Span line) {
    const Span text = span_trim(line);
    if (text.size < 3) {
        return false;
    }
    const char first = text.data[0];
    const char last = text.data[text.size - 1];
    const bool starts_with_hashes = first == '#' && is_one_of(text.data[1], "# ");
    const bool ends_with_colon = last == ':' || span_is(span_after(text, text.size - 3), ":**");
    const bool is_between_marks = is_one_of(first, "*=-_") && text.data[1] == first && last == first;
    return starts_with_hashes || ends_with_colon || is_between_marks;
}

uint64_t line_shape(Tokens line, KnownNames pegs, uint64_t seed) {
    uint64_t shape = seed;
    for (const Token *token = line.items; token < line.items + line.count; token++) {
        const bool is_word = token->kind == TOKEN_WORD && !token->is_short;
        if (is_word && !(token->senses & SENSE_RANK) && name_find(pegs.names, pegs.count, token->text) < 0) {
            shape = span_hash(shape, token->text);
        }
    }
    return shape;
}
