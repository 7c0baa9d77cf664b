/* Splits text in any language or encoding into numbers, words and marks. */
#ifndef HUGER_TOKENS_H
#define HUGER_TOKENS_H

#include "huger/names.h"

typedef enum {
    GLYPH_BLANK, /* also colour codes and invisible characters */
    GLYPH_NEWLINE,
    GLYPH_MARK,
    GLYPH_DIGIT,
    GLYPH_UPPER, /* ASCII capitals */
    GLYPH_LOWER, /* ASCII small letters, other Latin letters, and bytes that are not UTF-8 */
    GLYPH_OTHER  /* letters of other scripts */
} Glyph;

/* In UTF-8, Chinese, Japanese and Korean start here. */
enum { FIRST_UNSPACED_SCRIPT_BYTE = 0xe3 };

typedef enum { TOKEN_NUMBER, TOKEN_WORD, TOKEN_MARK } TokenKind;

/* Where a run of letters is cut. */
typedef enum { GRAIN_WORDS, GRAIN_CASE, GRAIN_LETTERS } Grain;

typedef struct {
    Span text;
    uint8_t kind; /* a TokenKind */
    bool spaced;
    bool starts_line;
    bool is_name; /* the learner found it in a list of known names */
} Token;

/* Takes one character, or one escape sequence, off non-empty `text`. */
Glyph glyph_take(Span *text);

/* GLYPH_NEWLINE at the end of the text. */
Glyph glyph_peek(Span text);

static inline bool glyph_is_solid(Glyph glyph) {
    return glyph >= GLYPH_DIGIT;
}

Span skip_blanks(Span text, bool newlines_too);

/* Takes the next token off `text`; false where only blanks are left. */
bool token_take(Span *text, Grain grain, Token *token);

/* True where the text has a letter or a digit. */
bool has_substance(Span text);

bool token_is_mark(const Token *token, const char *marks);

/* A number, one character, two capitals or III: what a peg or disk is usually called. */
bool is_short_name(Span text);

/* True where the text starts with a digit of any script. */
bool starts_with_a_digit(Span text);

/* 007 as 7; other text as it is. */
Span without_leading_zeros(Span text);

#endif
