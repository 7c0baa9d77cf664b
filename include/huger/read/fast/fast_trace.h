/* Decodes trace lines that are exactly as huger-gen writes them, one 8-byte load each. It never diagnoses. */
#ifndef HUGER_READ_FAST_FAST_TRACE_H
#define HUGER_READ_FAST_FAST_TRACE_H

#include "huger/read/reader.h"

/* The disk for each first two bytes of a line, or DISK_NONE. */
typedef struct {
    Disk disks[PUZZLE_COUNT][UINT16_MAX + 1];
} TraceTable;

/* The table must start zeroed. */
void fast_trace_prepare(TraceTable *table);

/* Decodes up to `most` whole lines from the start of `text`, which it shortens. Returns their number. */
size_t fast_trace_decode(const TraceTable *table, Puzzle puzzle, Span *text, Move *moves, size_t most);

#endif
