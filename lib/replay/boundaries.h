/* Where one run ends and the next begins, in input that has no banner or header to say so. */
#ifndef HUGER_REPLAY_BOUNDARIES_H
#define HUGER_REPLAY_BOUNDARIES_H

#include "huger/replay/judges/states.h"
#include "huger/replay/run.h"

/* What the input around a run has shown. */
typedef struct {
    bool closed;       /* the run has said that it is done */
    bool sizes_remain; /* a later run is expected */
    bool introduced;   /* text stood before its first move */
    bool text_pending; /* and has stood since its last */
    bool state_owed;
} RunContext;

/* For a run that only its moves can end. `next` is the move to come, or NULL. */
bool run_is_over(const Run *run, RunContext around, const Move *next);
bool state_opens_another_run(const Run *run, RunContext around, const PrintedState *printed);

#endif
