/* The assignment's transcript, byte for byte. */
#ifndef HUGER_TRANSCRIPT_H
#define HUGER_TRANSCRIPT_H

#include "huger/base/buffer.h"
#include "huger/solve/plan.h"
#include "huger/text/names.h"

#define TRANSCRIPT_BANNER "Starting at"
#define TRANSCRIPT_DONE "Done!"
#define TRANSCRIPT_STEP "Step "
#define TRANSCRIPT_DISK ": Move disk "
#define TRANSCRIPT_FROM " from peg "
#define TRANSCRIPT_TO " to peg "

enum { MAX_INDENT = 8, STATE_LINE_BYTES = (MAX_DISKS + 2) * (MAX_NAME_BYTES + 1) };

/* Keeps each peg's line current by push and pop, so that a step costs a few copies. */
typedef struct {
    const Names *names;
    Game game;
    size_t most_step_bytes;
    char step[32]; /* the next step's number, in digits */
    size_t step_size;
    char lines[MAX_PEGS][STATE_LINE_BYTES];
    size_t line_sizes[MAX_PEGS];
    size_t label_sizes[MAX_PEGS];
} Transcriber;

/* `names` must outlive the transcriber's use. */
void transcriber_start(Transcriber *transcriber, const Names *names, size_t indent, const Board *board,
                       uint64_t next_step);

/* A line for each peg. */
void transcriber_write_state(const Transcriber *transcriber, Buffer *out);

/* A move line and a state for each move. The moves must be legal, and name the disks that they move. */
void transcriber_write_steps(Transcriber *transcriber, Buffer *out, const Move *moves, size_t count);

/* "disk 1 from peg 0 to peg 2", for messages and captions. */
void transcript_describe_move(Buffer *out, const Names *names, Puzzle puzzle, Move move);

/* "SolveTower(3, A, C, B)": a named call, with its size, source, target and any one spare peg. */
void transcript_describe_call(Buffer *out, const Names *names, Call call);
/* One peg's disks, as in a state line. */
void transcript_write_peg(Buffer *out, const Names *names, const Board *board, size_t peg);

#endif
