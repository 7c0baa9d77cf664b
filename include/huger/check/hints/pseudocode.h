/* The assignments' procedures as data, so that small changes to them can be tried against a student's moves.
 */
#ifndef HUGER_CHECK_HINTS_PSEUDOCODE_H
#define HUGER_CHECK_HINTS_PSEUDOCODE_H

#include "huger/replay/run.h"

enum { MAX_SAMPLED_RUNS = 8 };

/* What one run wrote, and the call that should have written it. */
typedef struct {
    Game game;
    uint8_t from;
    uint8_t to;
    uint64_t count;
    Move moves[REMEMBERED_MOVES];
    uint64_t wrong_step; /* the first that leaves the recursion, or 0 */
    Move wrong_move;
} SampledRun;

/* Where one change to the pseudocode (or, if `thorough`, two) makes just the moves of every sample, sets the
 * fault's mistake and hint, and returns true. */
bool pseudocode_explain(const SampledRun *samples, size_t count, bool thorough, Fault *fault);

#endif
