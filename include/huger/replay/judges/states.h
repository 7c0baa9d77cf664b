/* Gathers printed states, and holds them against the board. */
#ifndef HUGER_REPLAY_JUDGES_STATES_H
#define HUGER_REPLAY_JUDGES_STATES_H

#include "huger/replay/judges/own_layout.h"
#include "huger/replay/moves.h"

typedef struct {
    State state;
    KeptLine lines[MAX_PEGS];
    CellPlace places[MAX_PEGS];
    bool drawn;
    Buffer picture;
    DrawnDisks disks;
} PrintedState;

/* It starts zeroed with each run. */
typedef struct {
    bool owed;    /* the last move has had no state yet */
    bool between; /* a state has stood between two moves */
    bool since_move;
    uint64_t first_stateless_step; /* 0 for none */
    KeptLine first_stateless;
    KeptLine last_move;
    /* A picture may come one move before the words for it, or one after. */
    uint64_t drawn_step; /* that the last one showed */
    bool leads;          /* as printed states do, where the first comes a move early */
    bool lags;           /* every one so far has been of the board before its move */
    bool is_ahead;
    Board ahead;
    KeptLine last_picture;
    Move last;
    OwnLayout layout;
    /* Which boards were shown, in any way. */
    bool start_shown;
    uint64_t steps_shown; /* from the first, with none left out */
    KeptLine unshown;     /* the line of the move after those, or where the run opens */
    uint64_t last_shown;
    size_t times_shown; /* that one */
} StateJudge;

void states_free(PrintedState *printed);
/* Adds one of an event's cells. */
void states_add_cell(PrintedState *printed, const Reading *reading, const Event *event, const Cell *cell);

bool states_parse(const Reading *reading, const PrintedState *printed, Board *board);
bool states_show(const Reading *reading, const PrintedState *printed, const Board *board);

/* Where there are only states, it plays the move to this one, and then returns true. */
bool states_judge(StateJudge *judge, Mover *mover, const PrintedState *printed, bool opening);

/* For text that is just what a template writes: a tower, the last `count` steps with their states, and the
 * board once more. */
void states_take_start(StateJudge *judge, Run *run, const Board *tower, const KeptLine *where);
void states_take_exact(StateJudge *judge, const Mover *mover, size_t count);
void states_take_shown(StateJudge *judge, Run *run);

/* Adds the fault where the board was not shown at one of `moments`; a doubt, where it `may_be_unread`. */
void states_demand(const StateJudge *judge, const Mover *mover, uint32_t moments, bool may_be_unread);

/* Call once the moves have ended. */
void states_close(Run *run);

/* Call once `count` moves have followed the run's first `done`, and with none when it closes. */
void states_follow_moves(StateJudge *judge, const Mover *mover, uint64_t done, size_t count);

#endif
