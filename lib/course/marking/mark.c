#include <stdlib.h>

#include "huger/course/marking/marking.h"

const char *const STATUS_NAMES[] = {"ran",   "no-source",       "compile-error", "timeout",
                                    "crash", "too-much-output", "not-graded",    NULL};

void mark_free(Mark *mark) {
    verdict_free(&mark->verdict);
    buffer_free(&mark->output);
    file_set_free(&mark->files);
    free(mark->toolchain);
    mark->toolchain = NULL;
}
