/* The line that the parser is at, and the events that it makes of it. */
#ifndef HUGER_READ_LINE_H
#define HUGER_READ_LINE_H

#include "huger/input/lines.h"
#include "huger/read/parser.h"

#define OVERLONG_NAME "a name or number here is more than 64 bytes long"

typedef struct {
    Parser *parser;
    const Reading *reading;
    Part part;
    const char *at; /* where the next event starts */
} Line;

/* Adds an event up to `end`, and to the end of the line where only marks are left. */
Event *line_emit(Line *line, EventKind kind, const char *end);

void line_refuse(Line *line, EventKind kind, const char *why);

/* What the text is, taken as a whole. It leaves its tokens in the parser. */
Remark line_test(Line *line, Span text, bool heading);

/* RemarkJudge for the text up to `end`, which holds no match of a pattern and no state. */
void line_account(Line *line, const char *end);

/* Equal for texts with the same words, whatever pegs, disks and numbers they name. */
uint64_t line_wording(const Line *line, Tokens text, uint64_t seed);

#endif
