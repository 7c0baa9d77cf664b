/* Finds the text that nearly all of some lines have in common. It never cuts a word in two. */
#ifndef HUGER_READ_MOVES_COMMON_TEXT_H
#define HUGER_READ_MOVES_COMMON_TEXT_H

#include "huger/base/span.h"

enum { MAX_SET_LINES = 64 };

typedef struct {
    Span lines[MAX_SET_LINES];
    size_t count;
    Span model;       /* one of them, in which the common text is looked for */
    size_t odd_lines; /* how many may lack that text, as a title does */
} LineSet;

typedef enum { LINE_START, LINE_END } LineEnd;

/* Takes the longest common text off that end of each line. Lines that lack it are dropped, and use up
 * `odd_lines`. */
void common_text_strip(LineSet *set, LineEnd end);

/* The longest common text that has something on both sides of it. It may be empty. */
Span common_text_inside(const LineSet *set);

/* The first place where `text` stands with something on both sides of it, or NULL. */
const char *line_find_inside(Span line, Span text);

#endif
