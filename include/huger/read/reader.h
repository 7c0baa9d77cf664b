/* Turns any program's output into events. Its reading is settled from the text alone, and it makes no move.
 */
#ifndef HUGER_READER_H
#define HUGER_READER_H

#include "huger/input/answer.h"
#include "huger/input/source.h"
#include "huger/read/event.h"

enum { BATCH_MOVES = 2048, PLAIN_LINE_BYTES = 7, MAX_SKIPPED_BYTES = 1 << 20 };

/* What the lines that were neither move nor state showed. Blank lines and a run's landmarks do not count. */
typedef struct {
    uint64_t skipped_lines;
    uint64_t drawn_lines;
    bool crashed;
    bool ends_mid_line;
    Cut cut;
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
/* The number of the line that the next event starts on. */
uint64_t reader_line(const Reader *reader);
const ReaderNotes *reader_notes(const Reader *reader);

/* For reading twice: call the first before any event, and the second to start over. */
void reader_keep(Reader *reader);
void reader_rewind(Reader *reader);

/* Says that the last event made headway, so that it does not count towards MAX_SKIPPED_BYTES. */
void reader_note_headway(Reader *reader);

/* Says that the last event's moves, but for some at its end, only told earlier ones again, and so were
 * skipped. */
void reader_note_repeat(Reader *reader, size_t left_over);

/* For a consumer with a decoder of its own: the text at hand, which is none where the reader is in the middle
 * of something, and taking some of it as an event. The first is for whole lines that follow a move; the
 * second waits for `wanted` bytes. */
Span reader_pending(Reader *reader);
Span reader_ahead(Reader *reader, size_t wanted);
Event *reader_take(Reader *reader, EventKind kind, size_t bytes, uint64_t lines);

/* Takes a trace's line off `text`, if it is as huger-gen writes them and PLAIN_LINE_BYTES are there. The
 * move's pegs are below MAX_PEGS. */
bool reader_decode_line(const Reader *reader, Span *text, Move *move);

#endif
