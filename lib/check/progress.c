#include "progress.h"

static uint32_t largest_disks_in_place(const Board *board, const Board *goal) {
    const Game game = board->game;
    Disk disk = game_largest_disk(game);
    while (game_has_disk(game, disk) && board_peg_of(board, disk) == board_peg_of(goal, disk)) {
        disk++;
    }
    return (uint32_t)(disk - game_largest_disk(game));
}

/* The share of the disks, from the largest up, that stand where a goal has them. */
static double share_in_place(const Run *run) {
    Board goals[MAX_GOAL_POSITIONS];
    const size_t count = goal_positions(&run->goal, goals);
    uint32_t most = 0;
    for (size_t i = 0; i < count; i++) {
        most = MAX(most, largest_disks_in_place(&run->board, &goals[i]));
    }
    return (double)most / game_disk_count(run->board.game);
}

static double nearness_of(const Run *run, const RunVerdict *judged) {
    const Count shortest = judged->optimal_moves;
    if (!shortest.known || !judged->remaining.known) {
        return share_in_place(run);
    }
    return shortest.value == 0 ? 0 : 1 - (double)judged->remaining.value / (double)shortest.value;
}

double progress_of_run(const Run *run, const RunVerdict *judged, double share_followed) {
    if (judged->solved) {
        return 1;
    }
    /* A rule broken at the goal must not look like a solution. */
    const double progress = MAX(nearness_of(run, judged), share_followed);
    return MIN(progress, BEST_UNSOLVED_PROGRESS);
}
