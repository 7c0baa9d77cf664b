/* Says what a line of plain text holds, by a reading. The reader uses it on the input, and the learner on its
 * window. */
#ifndef HUGER_READ_PARSER_H
#define HUGER_READ_PARSER_H

#include "huger/read/event.h"
#include "huger/read/notes/note_finder.h"
#include "huger/read/states/cells.h"

/* All that one line leaves for the next. It starts zeroed with each reading. */
typedef struct {
    bool mid_line;
    bool line_has_move;
    bool seen_move;
    bool after_prompt; /* the last line asked for input */
    bool in_trace;     /* between a header and its #end */
    bool in_comment;   /* of a trace, too long for one part */
    CellCursor cells;
    TupleNumbering tuples;
    uint32_t firm_patterns; /* a bit for each whose own words are known not to deny or hedge a move */
} ParserState;

/* The rest of a line, or as much of a long one as is taken at a time. */
typedef struct {
    Span text;         /* without the newline */
    const char *reach; /* the end of what may be looked at */
    bool ends_line;
    bool ends_input; /* with no newline */
} Part;

/* An event, with what it points to. */
typedef struct {
    Event event;
    Move move;
    Note note;
} ParsedEvent;

/* A zeroed one is ready for use. */
typedef struct {
    ParserState state;
    bool wants_only_moves; /* so that a note has only its talk, its counts and its shape */
    size_t *allowance;     /* these two are as in the matcher's Search */
    const char *farthest;
    ParsedEvent *parsed;
    size_t count;
    Tokens tokens;
} Parser;

/* Replaces the parser's events by those of a stretch at the start of the part: at least one event, and at
 * least a byte. Their `raw` is that stretch, piece by piece. No event has its `line` yet, and a header has
 * only its `quote`. */
void parser_read(Parser *parser, const Reading *reading, Part part);

static inline Event *parser_event(const Parser *parser, size_t index) {
    return &parser->parsed[index].event;
}

void parser_free(Parser *parser);

#endif
