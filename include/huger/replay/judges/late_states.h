/* A state that shows an earlier board is usually wrong. But some programs print each state one move late, and
 * some list them all once the game is over. That is no fault, so long as they show every board, whole and in
 * order, up to the goal. So the first late state's fault is held back until that is known. */
#ifndef HUGER_REPLAY_JUDGES_LATE_STATES_H
#define HUGER_REPLAY_JUDGES_LATE_STATES_H

#include "huger/replay/printed_state.h"

/* It starts zeroed with each run. */
typedef struct {
    Fault *held;   /* NULL unless states are late */
    uint64_t step; /* that the last of them showed */
    bool began_after_game;
} LateStates;

/* True where this wrong state may be the first of late ones. Then it takes over the fault. */
bool late_states_begin(LateStates *late, const Run *run, const PrintedState *printed, Fault *fault);

/* True where states are late and this is the next of them. Any other state ends them. */
bool late_states_continue(LateStates *late, Run *run, const PrintedState *printed);

/* Files the fault that is held, if there is one. */
void late_states_end(LateStates *late, Run *run);

/* What a wrong state rests on. Once the game is being listed again, we may have lost our place in that list.
 */
Grounds late_states_grounds(const LateStates *late, const Run *run);

#endif
