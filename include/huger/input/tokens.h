/* Plain text as typed tokens. What is a number, a figure, an arrow or a known word is decided here alone. */
#ifndef HUGER_TOKENS_H
#define HUGER_TOKENS_H

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"
#include "huger/text/names.h"

/* A sentence is the same without these at its end. */
#define FINAL_STOPS ".,;!"

typedef enum {
    TOKEN_MARK,
    TOKEN_ARROW,  /* its sense is SENSE_TO where it points right, SENSE_FROM left, SENSE_BETWEEN both ways */
    TOKEN_FIGURE, /* a decimal, a time, a power or a placeholder such as {n} */
    TOKEN_NUMBER, /* with its sign and thousands */
    TOKEN_WORD
} TokenKind;

typedef struct {
    Span text;
    Senses senses;
    uint8_t kind; /* a TokenKind */
    bool spaced;
    bool starts_line;
    bool is_short; /* a short name, or one of the names given */
} Token;

typedef struct {
    Token *items;
    size_t count;
} Tokens;

/* Names that are one token each, however many words they have. */
typedef struct {
    const Name *names;
    size_t count;
    bool glued; /* even inside a word or number, as they always are in a script with no spaces */
} KnownNames;

/* Replaces what `tokens` holds, which starts zeroed. The caller frees its items. */
void tokens_split(Tokens *tokens, Span text, KnownNames known);

static inline Tokens tokens_between(Tokens tokens, size_t first, size_t end) {
    return (Tokens){tokens.items + first, end - first};
}

static inline bool token_is_solid(const Token *token) {
    return token->kind >= TOKEN_FIGURE;
}

static inline bool token_is_mark(const Token *token, const char *marks) {
    return token->kind <= TOKEN_ARROW && token->text.size == 1 && is_one_of(token->text.data[0], marks);
}

/* Of a number, without its sign; UINT64_MAX where it is larger. */
uint64_t token_value(const Token *token);

/* All that their words may mean. */
Senses tokens_senses(Tokens tokens);

size_t tokens_solid_count(Tokens tokens);

/* True for words about several disks at once: "Solving", "3 disks", "the tower from". */
bool tokens_narrate(Tokens tokens);

/* The size of a number that starts the text, with groups of thousands after any of `separators`. */
size_t number_size(Span text, const char *separators);

#endif
