/* Text that names two pegs could be a move that we missed. The reader gives a reason why it might not be one:
 * it is a heading, an echo, a summary and so on. This verifies that reason against the moves, and tells Trust
 * where it cannot. */
#ifndef HUGER_REPLAY_JUDGES_TALK_JUDGE_H
#define HUGER_REPLAY_JUDGES_TALK_JUDGE_H

#include "huger/replay/judges/listing.h"
#include "huger/replay/judges/summaries.h"

enum { MAX_WAITING_TALK = 2 * MAX_DISKS };

typedef struct {
    MoveTalk talk;
    uint64_t shape;
    KeptLine where;
    uint64_t step;  /* of the first move after it */
    bool has_begun; /* that move has been made */
    Board before;   /* that move */
} TalkLine;

/* The echoes of one shape. Every move must have one. */
typedef struct {
    uint64_t shape;
    uint64_t count;
    KeptLine first;
    uint64_t numbers_right;
    KeptLine wrong_number; /* the first whose number is neither its disk nor its step */
} EchoSeries;

/* What starts over with each run. */
typedef struct {
    Listing listing;
    Summaries summaries;
    EchoSeries echoes[MAX_ECHOES];
    size_t echo_count;
    const char *why; /* of the first line whose reason did not hold; or NULL */
    KeptLine failed;
    uint64_t failed_step;
} RunTalk;

typedef struct {
    TalkLine waiting[MAX_WAITING_TALK]; /* for moves that are still to come, perhaps in the next run */
    size_t waiting_count;
    uint64_t unverified_line; /* the first since the last move whose reason cannot be verified; or 0 */
    RunTalk run;
} TalkJudge;

/* Call for each input, and then for each run. */
void talk_judge_open(TalkJudge *judge);
void talk_judge_begin(TalkJudge *judge, Run *run);

/* Takes an EVENT_TEXT. `run` is NULL where none has begun. False where its talk has no reason at all. */
bool talk_judge_take(TalkJudge *judge, Run *run, const Event *event);

void talk_judge_follow(TalkJudge *judge, Run *run, const Batch *batch);

/* Files a doubt for the first reason that did not hold, unless a fault has stopped the run. Where
 * `more_follows`, talk of no move of this run is left to the next. */
void talk_judge_settle(TalkJudge *judge, Run *run, bool more_follows);

#endif
