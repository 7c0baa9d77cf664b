/* Tries each way to get a state wrong against what was printed. */
#ifndef HUGER_REPLAY_JUDGES_STATE_SLIPS_H
#define HUGER_REPLAY_JUDGES_STATE_SLIPS_H

#include "huger/replay/run.h"
#include "huger/text/state.h"

/* A bit for each StateSlip that turns the run's board into `printed`. `last` is the move that reached it. */
uint32_t state_slips_fitting(const Run *run, Move last, const State *printed);

#endif
