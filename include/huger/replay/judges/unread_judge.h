/* Holds the text that was read as neither move nor state against the board, so that nothing which could be a
 * picture, a peg or a count passes unchecked. */
#ifndef HUGER_REPLAY_JUDGES_UNREAD_JUDGE_H
#define HUGER_REPLAY_JUDGES_UNREAD_JUDGE_H

#include "huger/input/plain.h"
#include "huger/read/notes/claims.h"
#include "huger/replay/kept_line.h"

enum { MAX_SERIES = 8, INK_KINDS = 32 };

/* Lines of one shape, with numbers that some view of the game must explain. */
typedef struct {
    uint64_t shape;
    uint64_t gaps; /* between moves, that had one */
    uint64_t last_step;
    uint32_t views; /* a bit for each that has fitted them all */
    uint64_t right;
    bool counts_moves;
    KeptLine failed;
    uint64_t failed_step;
} ClaimSeries;

/* The text since the last move. */
typedef struct {
    uint64_t runs_of_ink[INK_KINDS]; /* a bit for each length */
    size_t wordless_rows;
    KeptLine first_row;
    uint64_t names;
    KeptLine first_names;
    uint64_t sizes; /* a bit for each that was announced, from 1 */
    KeptLine size_line;

    KeptLine untrue; /* of the finished game */
} Gap;

/* A zeroed one is ready for use. */
typedef struct {
    Plain plain;
    Tokens tokens;
    Gap gap;
    uint64_t words[251]; /* hashes of some that have been met */
    bool gap_has_text;
    bool may_have_boards; /* some text has looked like one, however little */
    bool has_stray_rows;  /* that may be disks of a picture in digits */
    bool has_stack;       /* these three are of the first line with one, in this run or just before it */
    bool gap_has_stack;
    uint64_t stack_shape;
    uint64_t stack_ending;
    KeptLine crowded; /* a move whose line has a stack that was taken for wording */
    uint8_t last_size;
    ClaimSeries series[MAX_SERIES];
    size_t series_count;
    uint64_t drawn_gaps;
    KeptLine first_picture;
    uint64_t first_picture_step;
} UnreadJudge;

/* For each input. */
void unread_open(UnreadJudge *judge);
void unread_free(UnreadJudge *judge);
/* Takes an EVENT_TEXT. `run` is NULL where none has begun. */
void unread_take(UnreadJudge *judge, const Reading *reading, const Run *run, const Event *event);
/* Call as a run begins, before each of its batches of moves, and when no more text can belong to it.
 * `moves` is NULL unless they were told in words that the general reader read. */
void unread_begin(UnreadJudge *judge, Run *run);
void unread_pass(UnreadJudge *judge, const Run *run, const Event *moves);
/* Call once this move has stopped the run. Where its line or the first move's has a stack of disks, those may
 * be states, and the faults become doubts. */
void unread_doubt_move(UnreadJudge *judge, Run *run, const Event *move);
void unread_finish(UnreadJudge *judge, Run *run, bool more_follows);

#endif
