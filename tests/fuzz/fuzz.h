/* What libFuzzer calls, and replay_main.c in its place. A target aborts where a promise is broken. */
#ifndef HUGER_FUZZ_H
#define HUGER_FUZZ_H

#include <stdint.h>
#include <stdlib.h>

#include "huger/span.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
    if (!holds) {
        abort();
    }
}

#endif
