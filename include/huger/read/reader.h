/* Turns any program's output into events. It learns a reading from the start of the text, and then says what
 * each line holds by that reading. It keeps no board, so whether a move is legal is for the replay to say. */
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
} ReaderTally;

typedef struct Reader Reader;

Reader *reader_new(void);
void reader_free(Reader *reader);

/* Learns the reading, which may wait for input. The source and the options must last until the input is read.
 */
void reader_start(Reader *reader, Source *source, const ReadOptions *options);

/* After the input's end, every event is EVENT_END. */
Event *reader_next(Reader *reader);

/* It changes only at a header, and at a banner after a trace. */
const Reading *reader_reading(const Reader *reader);
/* The number of the line that the next event starts on. */
uint64_t reader_line(const Reader *reader);
const ReaderTally *reader_tally(const Reader *reader);

/* For an input that reader_start has found to be a trace. Call it before any event. */
void reader_change_trace_options(Reader *reader, const ReadOptions *options);

/* The note that a move's line would have made, had it been taken for text. It has no talk and no
 * count. */
void reader_describe_line(Reader *reader, Span line, Note *note);

/* For reading twice: call the first before any event, and the second to start over. */
void reader_keep(Reader *reader);
void reader_rewind(Reader *reader);

/* Says that the last event made headway, so that it does not count towards MAX_SKIPPED_BYTES. */
void reader_mark_headway(Reader *reader);

/* Says that the last event's moves only told earlier ones again, so that their lines count as skipped. The
 * last `left_over` of them did not. */
void reader_mark_repeat(Reader *reader, size_t left_over);

/* The functions below are for a fast path that decodes the text itself. The first two give the text at hand,
 * or none where the reader is in the middle of something. */

/* Whole lines that follow a move. It never waits. */
Span reader_pending(Reader *reader);
/* Any text. It waits for `wanted` bytes. */
Span reader_ahead(Reader *reader, size_t wanted);

/* These take some of that text, as one event. */
Event *reader_take_landmark(Reader *reader, EventKind kind, size_t bytes);
Event *reader_take_moves(Reader *reader, size_t bytes, const Move *moves, size_t count,
                         size_t lines_per_move);

/* Takes a trace's line off `text`, if it is as huger-gen writes them and PLAIN_LINE_BYTES are there. The
 * move's pegs are below MAX_PEGS. */
bool reader_decode_line(const Reader *reader, Span *text, Move *move);

#endif
