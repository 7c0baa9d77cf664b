/* What the reader's parts share: reader.c moves through the input, and the other two interpret a line. */
#ifndef HUGER_READER_STATE_H
#define HUGER_READER_STATE_H

#include "fast_lines.h"
#include "fast_trace.h"
#include "settle.h"
#include "totals.h"

#define OVERLONG_NAME "a name or number here is more than 64 bytes long"

/* All that a rewind puts back. */
typedef struct {
    uint64_t offset;
    uint64_t line;
    uint64_t last_skipped_line;
    uint64_t skipped_bytes; /* since the last move */
    bool mid_line;
    bool seen_move;
    bool run_has_move;
    bool in_trace;   /* between a header and its #end */
    bool in_comment; /* of a trace, too long for one part */
    bool stopped;
    size_t next_peg; /* for cells with no label */
    Lead lead;
    ReaderNotes notes;
} Progress;

struct Reader {
    Source *source;
    const ReadOptions *options;
    Reading reading;
    ListPlace list;
    const char *trouble; /* why the input cannot be read at all */
    Progress at;
    Progress kept;
    Reading *kept_reading;
    Event event;
    Move moves[BATCH_MOVES];
    TraceHeader header;
    Buffer why;
    TraceTable trace_table;
    LineMemo memo;
};

/* The rest of the current line, or as much of a long one as is taken at a time. */
typedef struct {
    Span raw;          /* what an event that takes all of it consumes */
    Span text;         /* without the newline, a comment, or a landmark that follows */
    const char *reach; /* how far a move that starts in it may run */
    bool whole;        /* it ends where its line does */
    bool last;         /* and the input ends there with no newline */
} Part;

/* Consumes up to `end`, and the rest of the part too where that says nothing. */
Event *reader_emit(Reader *reader, EventKind kind, const Part *part, const char *end);
Event *reader_emit_trouble(Reader *reader, EventKind kind, const Part *part, const char *why);
Event *reader_emit_move(Reader *reader, const Part *part, Span text, Move move, Fields fields);

/* An event for a header or banner in the part, or NULL. Where text comes first, the part is cut to that. */
Event *read_landmark(Reader *reader, Part *part);

Event *read_trace_line(Reader *reader, Part *part);
Event *read_worded_line(Reader *reader, Part *part);

#endif
