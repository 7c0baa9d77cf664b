#include <sys/param.h>

#include "huger/render/board_layout.h"

size_t layout_half(const BoardLayout *layout, Disk disk) {
    const size_t spread = layout->most_half - layout->least_half;
    return layout->least_half +
           spread * (disk_girth(layout->game, disk) - 1) / MAX(layout->game.size - 1U, 1);
}

/* Slow at both ends. */
static double between(double from, double to, double share) {
    share = MIN(MAX(share, 0), 1);
    return from + (to - from) * share * share * (3 - 2 * share);
}

Spot layout_flight(const BoardLayout *layout, const Board *after, Move move, double share) {
    const double sky = (double)layout_sky(layout->game);
    return (Spot){between((double)layout_centre(layout, move.from), (double)layout_centre(layout, move.to),
                          (share - RISEN) / (CROSSED - RISEN)),
                  share < CROSSED ? between(after->height[move.from] + 1, sky, share / RISEN)
                                  : between(sky, after->height[move.to], (share - CROSSED) / (1 - CROSSED))};
}
