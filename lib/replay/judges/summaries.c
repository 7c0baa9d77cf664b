#include "huger/replay/judges/summaries.h"

/* A call on Huger's disks counts pairs. */
static uint64_t most_disks_meant(const Run *run, const MoveTalk *summary) {
    const Game game = run->start.game;
    return summary->number <= game.size ? summary->number * puzzle_disks_per_size(game.puzzle)
                                        : summary->number;
}

static bool has_amount(const Run *run, const MoveTalk *summary, uint64_t disks) {
    return disks == summary->number || disks == most_disks_meant(run, summary);
}

/* "1 disk from A to C" is a summary only among others, or it could be any move told twice. */
static bool may_sum_up(const Summaries *summaries, const Run *run, const MoveTalk *summary) {
    const bool is_of_one_disk = !summary->of_several_disks && summary->has_number && summary->number == 1;
    return !is_of_one_disk || summaries->has_several_disks || run->start.game.size == 1;
}

bool summary_fits_the_past(const Summaries *summaries, const Run *run, const MoveTalk *summary) {
    const Move said = summary->move;
    if (run->last_move.to != said.to || !may_sum_up(summaries, run, summary)) {
        return false;
    }
    const size_t height = run->board.height[said.to];
    const size_t fewest = summary->of_several_disks ? 2 : 1;
    for (size_t disks = 1; disks <= height; disks++) {
        const bool is_meant = summary->has_number ? has_amount(run, summary, disks) : disks >= fewest;
        const Disk lowest = run->board.stack[said.to][height + 1 - disks];
        if (is_meant && summaries->came_from[lowest] == said.from) {
            return true;
        }
    }
    return false;
}

SummaryProgress summary_progress(const Summaries *summaries, const Run *run, const MoveTalk *summary,
                                 const Board *before, const Board *now) {
    const Move said = summary->move;
    const int left = before->height[said.from] - now->height[said.from];
    const int landed = now->height[said.to] - before->height[said.to];
    if (said.from == said.to || left < 0 || landed < 0 || !may_sum_up(summaries, run, summary)) {
        return SUMMARY_BROKEN;
    }
    const uint64_t disks = (uint64_t)left;
    if (summary->has_number && disks > most_disks_meant(run, summary)) {
        return SUMMARY_BROKEN;
    }
    const uint64_t fewest = summary->of_several_disks && before->height[said.from] > 1 ? 2 : 1;
    const bool is_meant = summary->has_number ? has_amount(run, summary, disks) : disks >= fewest;
    return is_meant && left == landed ? SUMMARY_DONE : SUMMARY_UNDER_WAY;
}

bool summary_names_the_ends(const Run *run, const MoveTalk *summary, const Board *end) {
    const Move said = summary->move;
    const bool may_be_of_all =
        summary->of_several_disks || !summary->has_number || summary->number == run->start.game.size;
    return may_be_of_all && said.from != said.to && run->start.height[said.from] > 0 &&
           end->height[said.to] > 0;
}

bool summary_names_the_task(const Run *run, const MoveTalk *summary) {
    return !run->goal.any && summary_names_the_ends(run, summary, &run->goal.position);
}
