/* Where one run ends and the next begins, in input that has no banner or header to say so. */
#ifndef HUGER_REPLAY_BOUNDARIES_H
#define HUGER_REPLAY_BOUNDARIES_H

#include "huger/replay/replay_state.h"

/* True where the run in play is over, so that this move starts the next. `next` is NULL for a line that may
 * be a move. */
bool run_is_over(const Replay *replay, const Move *next);

/* For a state that comes while a run is in play or closed. */
bool state_opens_another_run(const Replay *replay, const PrintedState *printed);

/* True where these moves neither go on with the run nor start another, but tell a solved game once more. */
bool moves_are_a_second_listing(const Replay *replay, const Event *event);

#endif
