/* Splits source code into names, strings and single signs. That is enough to outline a file. */
#ifndef HUGER_SANDBOX_CODE_TOKENS_H
#define HUGER_SANDBOX_CODE_TOKENS_H

#include "huger/base/span.h"

typedef enum { SYNTAX_OF_C, SYNTAX_OF_PYTHON } CodeSyntax;

/* Takes the next token off, past blanks and comments. It is empty at the end. */
Span code_next_token(Span *rest, CodeSyntax syntax);

static inline bool is_token(Span token, const char *text) {
    return span_equal(token, span_of(text));
}

static inline bool is_name_byte(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

static inline bool is_name_token(Span token) {
    return token.size > 0 && is_name_byte(*token.data) && !is_digit(*token.data);
}

/* The depth of brackets after a token, where it was `depth` before. */
static inline size_t depth_after(Span token, size_t depth, const char *opening, const char *closing) {
    if (is_one_of(*token.data, opening)) {
        return depth + 1;
    }
    return is_one_of(*token.data, closing) && depth > 0 ? depth - 1 : depth;
}

#endif
