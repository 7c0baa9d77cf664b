/* Rows of bars or poles that were not read as a picture may still be one. Where they come with the moves or
 * after them, that is a doubt. */
#ifndef HUGER_REPLAY_JUDGES_UNREAD_INK_JUDGE_H
#define HUGER_REPLAY_JUDGES_UNREAD_INK_JUDGE_H

#include "huger/replay/run.h"

/* The ink since the last move. */
typedef struct {
    uint64_t lengths[INK_KINDS]; /* as in InkMarks */
    size_t wordless_rows;
    KeptLine first_row;
} RecentInk;

/* A zeroed one is ready for use. */
typedef struct {
    RecentInk recent;
    uint64_t moves_drawn; /* in this run, that were followed by what looks like a picture */
    KeptLine first_picture;
    uint64_t first_picture_step;
} InkJudge;

/* Takes an EVENT_TEXT with words, or with the rows of a picture. */
void ink_judge_take(InkJudge *judge, const Reading *reading, const Event *event);
void ink_judge_pass_over(InkJudge *judge, const Run *run);
void ink_judge_finish(const InkJudge *judge, Run *run, bool more_follows);

/* True where the ink since the last move has bars enough for a tower of this size. */
bool ink_judge_sees_tower(const InkJudge *judge, uint8_t size);
/* The same, or rows of poles. */
bool ink_judge_sees_picture(const InkJudge *judge, uint8_t size);

#endif
