/* Says what plain text holds, by a reading. The learner surveys its window with it, and the reader the input.
 */
#ifndef HUGER_READ_PARSER_H
#define HUGER_READ_PARSER_H

#include "huger/input/tokens.h"
#include "huger/read/event.h"
#include "huger/read/moves/matcher.h"
#include "huger/read/states/cells.h"

/* All that one line leaves for the next. It starts zeroed. */
typedef struct {
    bool mid_line;
    bool line_has_move;
    bool seen_move;
    bool asked;      /* the last line was a prompt */
    bool in_trace;   /* between a header and its #end */
    bool in_comment; /* of a trace, too long for one part */
    CellCursor cells;
    int tuple_base; /* one more than in Setting */
} ParserState;

/* The rest of a line, or as much of a long one as is taken at a time. */
typedef struct {
    Span text;         /* without the newline */
    const char *reach; /* the end of what may be looked at */
    bool whole;        /* it ends where its line does */
    bool last;         /* and the input ends there, with no newline */
} Part;

/* A zeroed one is ready for use. */
typedef struct {
    ParserState state;
    Event *events;
    size_t count;
    Tokens tokens;
    size_t *allowance; /* these two are as in Search */
    const char *farthest;
} Parser;

/* Replaces the parser's events by those of a stretch at the start of the part: at least one, and at least a
 * byte. Their `raw` is that stretch, piece by piece. A move is in `remark.move`, and a header in `quote`;
 * `line`, `moves` and `header` are not set. */
void parser_read(Parser *parser, const Reading *reading, Part part);

void parser_free(Parser *parser);

#endif
