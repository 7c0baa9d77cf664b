/* What one stretch of input says. The reader turns all of its input into events, and the replay takes them in
 * order. */
#ifndef HUGER_READ_EVENT_H
#define HUGER_READ_EVENT_H

#include "huger/read/notes/note.h"
#include "huger/read/reading.h"
#include "huger/read/shown_pegs.h"
#include "huger/text/trace.h"

typedef enum {
    EVENT_END,
    EVENT_HEADER, /* "#huger-trace 1 ..." */
    EVENT_BANNER, /* "Starting at" */
    EVENT_MOVES,
    EVENT_CELLS, /* some pegs of a state, or a whole picture */
    EVENT_DONE,  /* "Done!" */
    EVENT_TRACE_END,
    EVENT_TEXT, /* anything else */
    EVENT_UNREADABLE,
    EVENT_AMBIGUOUS, /* these two are followed by EVENT_END */
    EVENT_OVER_LIMIT
} EventKind;

/* One move that the parser has read, or many that a fast path has. */
typedef struct {
    Move *items; /* the consumer may change them */
    size_t count;
    size_t
        lines_per_move; /* of the event's text. Where that is 0, each move has an equal share of its bytes */
    /* Shapes of lines are numbered from 0, in the order in which moves first have them. This is the lowest
     * here. */
    size_t shape_number;
    const Board *after; /* where the moves lead, if a fast path has proved them right already; or NULL */

    /* The rest is set only by the parser. */
    Fields fields;
    const Pattern *pattern;
    const MoveTalk
        *stray; /* unless NULL, no pattern has this move's wording, and this is what its words say */
    uint64_t shape;
    bool is_inside_other_text;
    bool depends_on_neighbours; /* the words beside it, other than those of a like move, are part of its shape
                                 */
} ToldMoves;

typedef struct {
    const TraceHeader *parsed; /* NULL where it cannot be read */
    const char *why_not;
} HeaderLine;

/* All that it points to lasts until the next event. */
typedef struct {
    EventKind kind;
    uint64_t line;
    Span raw;   /* the bytes consumed; those of all events make up the input */
    Span quote; /* what to show of the line */
    union {
        HeaderLine header; /* EVENT_HEADER */
        ToldMoves moves;   /* EVENT_MOVES */
        ShownPegs shown;   /* EVENT_CELLS */
        const Note *note;  /* EVENT_TEXT */
        const char *why;   /* EVENT_UNREADABLE, EVENT_AMBIGUOUS and EVENT_OVER_LIMIT */
    };
} Event;

#endif
