/* What libFuzzer calls, and replay_main.c in its place. A target aborts where a promise is broken. */
#ifndef HUGER_FUZZ_H
#define HUGER_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "huger/base/span.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition) require_at(condition, #condition, __FILE__, __LINE__)

static inline void require_at(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: broken: %s\n", file, line, condition);
        abort();
    }
}

#endif
