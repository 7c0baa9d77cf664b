#include "huger/replay/replay.h"

void replay_options_take_ends(ReplayOptions *options, const ReplayOptions *other) {
    options->start = other->start;
    options->goal = other->goal;
    options->allowance = other->allowance;
    options->read.start_peg = other->read.start_peg;
    options->read.goal_peg = other->read.goal_peg;
    options->read.starts_at_position = other->read.starts_at_position;
}

ReplayOptions replay_options_for_run(const ReplayOptions *options, size_t index) {
    ReplayOptions alone = *options;
    alone.sizes += index;
    alone.size_count = 1;
    alone.cases = NULL;
    if (options->cases != NULL) {
        const ReplayOptions *game = &options->cases[index];
        replay_options_take_ends(&alone, game);
        alone.read.pegs = game->read.pegs;
        alone.read.peg_name_count = game->read.peg_name_count;
        memcpy(alone.read.peg_names, game->read.peg_names, sizeof alone.read.peg_names);
    }
    return alone;
}
