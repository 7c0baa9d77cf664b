/* Verifies the reason that each suspect line has. It can only fail a run. */
#ifndef HUGER_REPLAY_JUDGES_REMARK_JUDGE_H
#define HUGER_REPLAY_JUDGES_REMARK_JUDGE_H

#include "huger/replay/judges/listing.h"

enum { MAX_WAITING_REMARKS = 2 * MAX_DISKS };

/* A remark on moves that are still to come. */
typedef struct {
    Remark remark;
    uint64_t wording;
    KeptLine where;
    uint64_t step;
    bool begun;
    Board before; /* its first move */
} OpenRemark;

typedef struct {
    uint64_t wording;
    uint64_t count;
    uint64_t numbers_right;
    KeptLine first;
    bool is_plain; /* it tells one move, with its direction */
    KeptLine wrong_number;
} EchoCount;

/* What starts over with each run. */
typedef struct {
    Listing listing;
    EchoCount echoes[MAX_ECHOES];
    size_t echo_count;
    Move last;
    uint8_t came_from[DISK_UNKNOWN + 1];
    bool has_summaries;
    const char *why; /* of the first that did not hold */
    KeptLine failed;
    uint64_t failed_step;
} RunRemarks;

typedef struct {
    OpenRemark waiting[MAX_WAITING_REMARKS];
    size_t waiting_count;
    RunRemarks run;
} RemarkJudge;

/* Takes an event's remark. `run` is NULL where none has begun. False where the remark has no reason at all.
 */
bool remark_judge_take(RemarkJudge *remarks, Run *run, const Event *event);

void remark_judge_follow(RemarkJudge *remarks, const Run *run, const Batch *batch);

/* Adds the fault of a remark that did not hold, unless the moves themselves show what went wrong. Where
 * `more_follows`, remarks on no move of this run are left to the next. */
void remark_judge_settle(RemarkJudge *remarks, Run *run, bool more_follows);

#endif
