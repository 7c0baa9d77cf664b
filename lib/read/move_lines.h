/* Decides whether a pattern's match is really a move, by the words around it, and adds its event. */
#ifndef HUGER_READ_MOVE_LINES_H
#define HUGER_READ_MOVE_LINES_H

#include "huger/read/moves/matcher.h"
#include "line.h"

/* `text` is the part of the line in which the match starts. */
void move_line_read(Line *line, const Match *match, Span text);

#endif
