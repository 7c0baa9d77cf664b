/* Holds the text that was read as neither move nor state against the game, so that nothing which could be a
 * picture, a peg or a size passes unchecked. It hands each note to the judges in this folder. */
#ifndef HUGER_REPLAY_JUDGES_UNREAD_UNREAD_JUDGE_H
#define HUGER_REPLAY_JUDGES_UNREAD_UNREAD_JUDGE_H

#include "huger/read/reader.h"
#include "huger/replay/judges/unread/closing_judge.h"
#include "huger/replay/judges/unread/ink_judge.h"
#include "huger/replay/judges/unread/loose_names.h"
#include "huger/replay/judges/unread/series_judge.h"

/* It starts zeroed with each input. */
typedef struct {
    SeriesJudge series;
    ClosingJudge closing;
    InkJudge ink;
    NameTally names;

    bool has_text_since_move;
    uint64_t announced_sizes; /* since the last move: a bit for each, from 1 */
    KeptLine size_line;
    bool may_have_boards;     /* some text has looked like one, however little */
    KeptLine move_with_stack; /* a move whose line has a row of disks, which was taken for its wording */
} UnreadJudge;

/* `size_before` is that of the run before, or 0. */
void unread_judge_begin(UnreadJudge *judge, Run *run, uint8_t size_before);
/* Takes an EVENT_TEXT. `run` is NULL where none has begun. */
void unread_judge_take(UnreadJudge *judge, const Reading *reading, Run *run, const Event *event);
/* Call before further moves of the run. */
void unread_judge_pass_over(UnreadJudge *judge, const Run *run);
/* Looks for a row of disks on the line of one of the batch's moves, which is a run's first move or one that
 * stopped it. */
void unread_judge_inspect_move(UnreadJudge *judge, Run *run, Reader *reader, const Batch *batch,
                               size_t index);
/* Call when no more text can belong to the run. */
void unread_judge_finish(UnreadJudge *judge, Run *run, bool more_follows);

/* For a run with no moves: a line that may tell its game all the same, or NULL. */
const KeptLine *unread_judge_possible_game(const UnreadJudge *judge, const Run *run);

/* True where text between the run's moves must be checked, so that no fast path may pass over it. */
static inline bool unread_judge_is_watching(const UnreadJudge *judge) {
    return judge->series.count > 0 || judge->ink.moves_drawn > 0;
}

#endif
