/* What a run wrote, kept for the causes that must fit all runs together. */
#ifndef HUGER_CHECK_HINTS_SAMPLED_RUN_H
#define HUGER_CHECK_HINTS_SAMPLED_RUN_H

#include "huger/replay/run.h"

enum { MAX_SAMPLED_RUNS = 8 };

typedef struct {
    Game game;
    uint8_t from;
    uint8_t to; /* PEG_NONE where the tower may end on either other peg */
    uint64_t count;
    Move moves[REMEMBERED_MOVES];
    uint64_t wrong_step; /* the first that leaves the recursion, or 0 */
    Move wrong_move;
} SampledRun;

/* Where the tower may end on either other peg, `choice` is 0 or 1 and picks one of them. */
static inline uint8_t sample_target(const SampledRun *sample, uint8_t choice) {
    return (uint8_t)(sample->to != PEG_NONE ? sample->to : (sample->from + 1 + choice) % MIN_PEGS);
}

static inline uint8_t sample_target_choices(const SampledRun *sample) {
    return sample->to != PEG_NONE ? 1 : 2;
}

#endif
