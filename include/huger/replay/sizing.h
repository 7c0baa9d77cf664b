/* The first of two passes, for input that does not state its size. */
#ifndef HUGER_REPLAY_SIZING_H
#define HUGER_REPLAY_SIZING_H

#include "huger/replay/replay.h"

typedef struct {
    uint64_t line; /* of the first move after a banner or Done */
    uint8_t size;
} SizedPart;

typedef struct {
    SizedPart *parts;
    size_t count;
} Sizing;

/* Call before the reader's first event. Where nothing else will give a size, reads ahead and rewinds. */
void sizing_take(Sizing *sizing, Reader *reader, const ReplayOptions *options);
/* The size of the part that has this line in it; 0 where there is none. */
uint8_t sizing_at(const Sizing *sizing, uint64_t line);
void sizing_free(Sizing *sizing);

#endif
