/* Merges options, claims and guesses into a run's game, ends and assumptions. */
#ifndef HUGER_RUN_SPEC_H
#define HUGER_RUN_SPEC_H

#include "huger/replay/kept_line.h"
#include "huger/replay/replay.h"

typedef struct {
    const ReplayOptions *options;
    const KeptLine *opening;
    bool measured;        /* a first pass has found a size */
    uint8_t guessed_size; /* by that pass, or else from the run before; 0 for none */
} RunSources;

/* The run has its number, reading and claims already. */
void spec_settle(Run *run, RunSources sources);

uint64_t spec_move_limit(const ReplayOptions *options, Game game);

/* For the first listed run that is not there, in an input that ends on this line. */
Fault *spec_missing_run(const ReplayOptions *options, uint64_t runs, uint64_t line);

#endif
