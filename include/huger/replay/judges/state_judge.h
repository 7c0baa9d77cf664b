/* Holds printed states and pictures against the board. Where no move is told in words, it plays the moves
 * that they imply. */
#ifndef HUGER_REPLAY_JUDGES_STATE_JUDGE_H
#define HUGER_REPLAY_JUDGES_STATE_JUDGE_H

#include "huger/replay/judges/boards_shown.h"
#include "huger/replay/judges/late_states.h"
#include "huger/replay/judges/own_layout.h"
#include "huger/replay/judges/picture_judge.h"
#include "huger/replay/moves.h"

typedef struct {
    BoardsShown shown;
    PictureJudge pictures;
    LateStates late;
    OwnLayout layout;
    bool states_come_early; /* each before the words for its move, so they are judged as pictures are */
    Board last_whole_frame;
} StateJudge;

void state_judge_begin(StateJudge *judge, const Run *run);

/* Takes a state in a run whose moves are told in words. */
void state_judge_take(StateJudge *judge, Run *run, const PrintedState *printed);
/* Takes one in a run that has only states. Returns true where it implies a move, which the caller then plays.
 */
bool state_judge_take_alone(StateJudge *judge, Run *run, const PrintedState *printed, bool is_opening,
                            Move *move);

/* These take text that is just what a template writes: the opening tower, and the board once more. */
void state_judge_take_exact_start(StateJudge *judge, Run *run, const Board *tower);
void state_judge_take_exact_board(StateJudge *judge, Run *run);

/* Call after moves in words, and when no more can follow. */
void state_judge_after_moves(StateJudge *judge, Run *run, PlayedMoves played);
void state_judge_end_moves(StateJudge *judge, Run *run);

#endif
