/* Learns a template from a right transcript. */
#ifndef HUGER_REPLAY_SAMPLE_H
#define HUGER_REPLAY_SAMPLE_H

#include "huger/replay/replay.h"

enum { MAX_SAMPLE_BYTES = 16 << 20 };

typedef struct {
    Template template;
    Names names;
    bool peg_order_is_guessed;
    Board start; /* these three are of the last run */
    Board end;
    uint64_t moves;
    uint8_t sizes[MAX_RUNS];
    size_t run_count;
} Learned;

/* True only where the template writes the whole sample, byte for byte. Otherwise adds why not, and gives the
 * first line that it cannot explain. */
bool sample_learn(Source *source, const ReplayOptions *options, Learned *learned, uint64_t *line,
                  Buffer *why);

#endif
