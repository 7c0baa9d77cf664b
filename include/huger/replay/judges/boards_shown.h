/* Keeps track of which boards a run has shown, and finds those that it owes. */
#ifndef HUGER_REPLAY_JUDGES_BOARDS_SHOWN_H
#define HUGER_REPLAY_JUDGES_BOARDS_SHOWN_H

#include "huger/replay/run.h"

typedef struct {
    /* A program that prints a state between two moves must print one after each. */
    bool state_is_owed; /* the last move has had none yet */
    bool state_since_move;
    bool state_between_moves;
    uint64_t first_stateless_step; /* 0 for none */
    KeptLine first_stateless;

    /* An assignment may demand the board, as a state or as a picture. */
    bool start_shown;
    uint64_t steps_shown; /* from the first, with none left out */
    KeptLine unshown;     /* the line of the move after those, or where the run opens */
    uint64_t last_shown;
    size_t times_shown; /* that one */
} BoardsShown;

/* Moves in a row that have been dealt with. The last may have been refused. */
typedef struct {
    uint64_t done; /* the run's moves before them */
    size_t count;
    uint64_t first_line;
    Span first_quote;
} PlayedMoves;

/* True where the transcript that was assigned has a state after each move. */
bool states_are_assigned(const Run *run);

/* Call for each state in text, right or wrong. */
void boards_take_state(BoardsShown *shown, Run *run);
/* Call for each state or picture that rightly shows the board after this step. */
void boards_note_step(BoardsShown *shown, uint64_t step);
/* Call for the last `count` moves, where a template has found each with its state. */
void boards_take_exact_steps(BoardsShown *shown, Run *run, size_t count);

/* Call before moves are played and after them, and when no more can follow. */
void boards_before_moves(BoardsShown *shown, const Run *run);
void boards_after_moves(BoardsShown *shown, Run *run, PlayedMoves played);
void boards_end_moves(BoardsShown *shown, Run *run);

/* Files a fault where the board was not shown at one of `moments`. `may_be_unread` says that some text looked
 * like one. */
void boards_demand(const BoardsShown *shown, Run *run, uint32_t moments, bool may_be_unread);

#endif
