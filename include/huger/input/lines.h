/* What any line of text may have, whatever it says: a prompt in front of it, the look of a heading, and a
 * shape that it shares with the lines that are like it. */
#ifndef HUGER_INPUT_LINES_H
#define HUGER_INPUT_LINES_H

#include "huger/input/tokens.h"

/* A program that asks for input seldom ends the line, so its next output follows the prompt on the same line.
 * A prompt is known by its words, as in "Enter n:", or by its question mark. This returns how many tokens at
 * the start of the line are one, or 0. */
size_t line_prompt_length(Tokens line);
Tokens line_without_prompt(Tokens line);

/* True for a mark that a prompt may end in. Where a prompt's words are not known, a caller may try the text
 * after each such mark, and keep what is then like the other lines. */
static inline bool may_end_prompt(char mark) {
    return is_one_of(mark, "?:>=");
}

/* The same for a token, such as ":" or ">>". */
bool token_may_end_prompt(const Token *token);

/* True where the line is all bold, stands between rules of marks, starts with # or ends with a colon. */
bool line_is_heading(Span line);

/* Equal for lines that have the same words, whatever pegs, disks and numbers they name. `pegs` holds the
 * names that would otherwise count as words. The shape of one part of a line may be the `seed` for the next.
 */
uint64_t line_shape(Tokens line, KnownNames pegs, uint64_t seed);

#endif
