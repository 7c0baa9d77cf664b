/* The line that the parser is at, and the events that it makes of it. The parser's files share this. */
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

/* Adds an event up to `end`, and to the end of the line where only marks are left. It has a blank note, and
 * for EVENT_MOVES one move to be filled in. The result lasts until the next is added. */
ParsedEvent *line_emit(Line *line, EventKind kind, const char *end);

static inline ParsedEvent *line_last_event(const Line *line) {
    return &line->parser->parsed[line->parser->count - 1];
}

/* Gives up on the rest of the line. */
void line_refuse(Line *line, EventKind kind, const char *why);

/* line_shape, with the reading's names for pegs. */
uint64_t line_shape_of(const Line *line, Tokens text, uint64_t seed);

#endif
