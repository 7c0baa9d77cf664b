/* Writes a run's steps by a template, quickly; and the words for moves and calls in messages. */
#ifndef HUGER_TRANSCRIPT_H
#define HUGER_TRANSCRIPT_H

#include "huger/text/template.h"

/* Text that follows the game, kept current by push and pop. */
typedef struct {
    Buffer text;
    size_t columns;
} LiveText;

/* What a move's text has up to its next slot. */
typedef struct {
    uint32_t at; /* in Transcriber.texts */
    uint32_t size;
    const LiveText *slot; /* NULL after the last */
    Padding padding;
} Segment;

/* A step costs a few copies: all but its number and its disks is written once for each different move. A
 * zeroed one is ready to start, and must then stay where it is. */
typedef struct {
    Telling telling;
    Game game; /* the largest that its texts are for */
    uint64_t fingerprint;
    uint8_t heights[MAX_PEGS];
    LiveText slots[MAX_PEGS + 1];     /* each peg's disks, and the next step's number */
    LiveText disks[DISK_UNKNOWN + 1]; /* each with what parts it from the one below */
    LiveText joint;
    LiveText empty;
    Buffer texts;
    Buffer segments;
    uint32_t first_segments[MAX_DISKS][MAX_PEGS][MAX_PEGS]; /* one more; 0 until that move is made */
    size_t room;                                            /* that a slot may need */
    size_t most_step_bytes;
} Transcriber;

/* For each run. What `telling` points to, but for its board, must outlive the run. False where it writes
 * steps just as it did, and so has kept their text. */
bool transcriber_start(Transcriber *transcriber, const Telling *telling);
/* Goes to a position of that run. */
void transcriber_seek(Transcriber *transcriber, const Board *board, uint64_t next_step);
/* The moves must be legal, and name the disks that they move. */
void transcriber_write_steps(Transcriber *transcriber, Buffer *out, const Move *moves, size_t count);
void transcriber_free(Transcriber *transcriber);

/* "disk 1 from peg 0 to peg 2", for messages and captions. */
void transcript_describe_move(Buffer *out, const Names *names, Puzzle puzzle, Move move);

/* "SolveTower(3, A, C, B)": a named call, with its size, source, target and any one spare peg. */
void transcript_describe_call(Buffer *out, const Names *names, Call call);

/* By CallKind, for those that have one. */
extern const char *const PROCEDURE_NAMES[];

#endif
