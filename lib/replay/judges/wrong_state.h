/* Makes the fault of a wrong state, with all that a report or a hint needs to explain it. */
#ifndef HUGER_REPLAY_JUDGES_WRONG_STATE_H
#define HUGER_REPLAY_JUDGES_WRONG_STATE_H

#include "huger/replay/judges/own_layout.h"

/* For a state that should be the run's board. */
Fault *wrong_state_fault(const Run *run, const PrintedState *printed, const OwnLayout *layout);
/* For a picture, or a state that is judged like one. */
Fault *wrong_picture_fault(const Run *run, const PrintedState *printed);
/* For one that should be a move further than the run's board. */
Fault *unreachable_state_fault(const Run *run, const PrintedState *printed);

#endif
