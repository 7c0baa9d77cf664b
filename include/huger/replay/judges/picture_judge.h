/* Pictures among moves in words must show each of those moves in turn, or else only the start and the end. A
 * picture may come one move before the words for it, or one after. */
#ifndef HUGER_REPLAY_JUDGES_PICTURE_JUDGE_H
#define HUGER_REPLAY_JUDGES_PICTURE_JUDGE_H

#include "huger/replay/printed_state.h"

/* It starts zeroed with each run. */
typedef struct {
    uint64_t step; /* that the last picture showed */
    KeptLine line;
    bool is_ahead; /* the words for that step have yet to come, and must lead to this board */
    Board ahead;
} PictureJudge;

/* False where the picture shows no board that it may. Otherwise the judge has its step. */
bool picture_judge_take(PictureJudge *judge, Run *run, const PrintedState *printed);

/* Call once `count` moves have been played, and when no more can follow. */
void picture_judge_after_moves(PictureJudge *judge, Run *run, size_t count);
void picture_judge_end_moves(PictureJudge *judge, Run *run);

#endif
