/* The lines of the trace format; huger-trace(5) specifies it. */
#ifndef HUGER_TRACE_H
#define HUGER_TRACE_H

#include "huger/base/buffer.h"
#include "huger/solve/solver.h"

#define TRACE_MARK "#huger-trace"
#define TRACE_END "#end"

enum { TRACE_VERSION = 1 };

typedef struct {
    Board start; /* holds the game */
    Board goal;
    Count moves;
    uint64_t first_step; /* 0 unless the run is a slice */
} TraceHeader;

void trace_write_header(Buffer *out, const TraceHeader *header);
void trace_write_moves(Buffer *out, Puzzle puzzle, const Move *moves, size_t count);

/* Parses a line that starts with TRACE_MARK. Otherwise adds why not, and returns false. */
bool trace_parse_header(Span line, TraceHeader *header, Buffer *why);

/* Splits DISK FROM TO at blanks, commas or semicolons; false unless there are just three fields. */
bool trace_split_move(Span line, Span fields[3]);

#endif
