/* Makes notes of the text that holds no match of a pattern and no state. */
#ifndef HUGER_READ_TEXT_LINES_H
#define HUGER_READ_TEXT_LINES_H

#include "line.h"

/* What the text says of moves, taken as a whole. It adds no event, and leaves its tokens in the parser. */
MoveTalk text_line_test(Line *line, Span text, bool is_heading);

/* Adds the events of the text up to `end`: one, or one for each clause where it tells several moves. A clause
 * that plainly tells a move becomes a stray move, and the others become notes. */
void text_line_read(Line *line, const char *end);

/* Turns a move or a note into an echo, where the reading says that lines of its shape are. */
void text_line_mark_echo(Line *line, ParsedEvent *parsed);

#endif
