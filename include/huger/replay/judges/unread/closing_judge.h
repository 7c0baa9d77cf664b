/* A line after the last move may say where the disks are, in a layout that the reading does not have. Where
 * it does not fit the finished game, that is a doubt. */
#ifndef HUGER_REPLAY_JUDGES_UNREAD_CLOSING_JUDGE_H
#define HUGER_REPLAY_JUDGES_UNREAD_CLOSING_JUDGE_H

#include "huger/replay/run.h"

/* A zeroed one is ready for use. */
typedef struct {
    /* A line that lists a stack of disks shows how the closing lines may look, even for an empty peg. */
    bool knows_stack_line;      /* from this run, or from just before it */
    bool stack_line_since_move; /* which the next run then knows */
    uint64_t stack_opening;
    uint64_t stack_ending;

    KeptLine untrue; /* since the last move */
} ClosingJudge;

void closing_judge_begin(ClosingJudge *judge);
/* Takes an EVENT_TEXT that is no talk of moves. `run` is NULL where none has begun. */
void closing_judge_take(ClosingJudge *judge, const Run *run, const Event *event);
void closing_judge_pass_over(ClosingJudge *judge);
/* Call only for an input's last run, since the text after any other may open the next. */
void closing_judge_finish(const ClosingJudge *judge, Run *run);

bool closing_judge_is_like_a_stack(const ClosingJudge *judge, const BoardTalk *line);

#endif
