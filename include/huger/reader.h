/* Turns any program's output into events. It never sees a board. */
#ifndef HUGER_READER_H
#define HUGER_READER_H

#include "huger/reading.h"
#include "huger/source.h"
#include "huger/trace.h"

enum { BATCH_MOVES = 2048, MAX_SKIPPED_BYTES = 1 << 20, MAX_LIST_INPUT_BYTES = 64 << 20 };

/* In a move that was read, a peg may be given by a disk, as planners do: PEG_OF_DISK + the disk. */
enum { PEG_OF_DISK = 128 };

typedef enum {
    EVENT_END,
    EVENT_HEADER,
    EVENT_BANNER,
    EVENT_MOVES,
    EVENT_CELLS,
    EVENT_TOTAL,
    EVENT_DONE,
    EVENT_TRACE_END,
    EVENT_CHATTER,
    EVENT_UNREADABLE,
    EVENT_AMBIGUOUS, /* these two are followed by EVENT_END */
    EVENT_OVER_LIMIT
} EventKind;

/* A move's fields as written; absent ones are empty. */
typedef struct {
    Span disk;
    Span from;
    Span to;
    Span step;
} Fields;

typedef struct {
    size_t peg;
    Span disks;
} Cell;

/* A number that may be the total of moves. */
typedef struct {
    uint64_t value;
    bool unsure;      /* it may be the size, echoed */
    bool of_shortest; /* it speaks of the fewest moves possible */
    bool among_bare;  /* a lone number where moves are bare numbers too */
    bool guessed;     /* it is alone on a line after the moves, in words that are not known */
    bool may_be_cut;  /* a move could start this way */
} Total;

/* Its spans and moves last until the next event. */
typedef struct {
    EventKind kind;
    uint64_t line;
    Span raw;    /* the bytes consumed; those of all events make up the input */
    Span quote;  /* what to show of the line */
    Move *moves; /* the consumer may change them. Where there are several, each has one line of `raw` */
    size_t move_count;
    Fields fields; /* of a lone move; the others have known names only */
    Cell cells[MAX_PEGS];
    size_t cell_count;
    Total total;
    const TraceHeader *header; /* NULL where it cannot be read, and `why` says so */
    const char *why;           /* also of the last three kinds */
} Event;

/* What the skipped text showed. */
typedef struct {
    uint64_t skipped_lines;
    uint64_t drawn_lines;
    bool crashed;
    bool ends_mid_line;
} ReaderNotes;

typedef struct Reader Reader;

Reader *reader_new(void);
void reader_free(Reader *reader);

/* Settles the reading, which may wait for input. The source and options must outlive the reading. */
void reader_start(Reader *reader, Source *source, const ReadOptions *options);

/* After the input's end, every event is EVENT_END. */
Event *reader_next(Reader *reader);

/* It changes only at a header, and at a banner after a trace. */
const Reading *reader_reading(const Reader *reader);
const ReaderNotes *reader_notes(const Reader *reader);

/* For reading twice: call the first before any event, and the second to start over. */
void reader_keep(Reader *reader);
void reader_rewind(Reader *reader);

/* Says that the last event made headway, so that it does not count as skipped text. */
void reader_note_headway(Reader *reader);

/* For a consumer with a decoder of its own: the text at hand, and taking whole lines of moves from it. */
Span reader_pending(Reader *reader);
Event *reader_take(Reader *reader, size_t bytes, uint64_t lines);

/* Adds a cell's disks to a state, in the form that state.h compares. */
void reader_store_cell(const Reader *reader, Cell cell, State *state);

#endif
