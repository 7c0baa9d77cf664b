/* When a disk travels, and for how long. */
#ifndef HUGER_RENDER_PACE_H
#define HUGER_RENDER_PACE_H

#include "huger/render/visuals.h"

enum { FRAME_MS = 16, LEAST_DELAY_TO_TRAVEL_MS = 120, LONGEST_TRAVEL_MS = 900 };

/* The rest of the delay is a pause. 0 where the pace leaves no time. */
static inline int64_t travel_ms(const Visuals *visuals, int64_t delay_ms) {
    const int64_t share = delay_ms * 7 / 10;
    return !visuals->travel || delay_ms < LEAST_DELAY_TO_TRAVEL_MS ? 0
           : share < LONGEST_TRAVEL_MS                             ? share
                                                                   : LONGEST_TRAVEL_MS;
}

#endif
