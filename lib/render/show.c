#include "huger/render/show.h"
#include "huger/base/unicode.h"

#include <stdio.h>
#include <stdlib.h>

char *show_close(Show *show) {
    if (show->finish != NULL) {
        show->finish(show);
    }
    char *failure = show->failure;
    free(show);
    return failure;
}

Ending ending_of(const Fault *fault, const Fault *rules, bool solved, uint64_t steps_before) {
    Ending ending = {solved, fault != NULL, .illegal = rules != NULL && rules->has_move};
    ending.illegal_move = ending.illegal ? rules->move : ending.illegal_move;
    if (fault != NULL) {
        /* It quotes the input's names, which may be any bytes. */
        char *shown = unicode_excerpt(span_of(fault->message), SIZE_MAX);
        const size_t size = unicode_character_start(span_of(shown), sizeof ending.message - 1);
        snprintf(ending.message, sizeof ending.message, "%.*s", (int)size, shown);
        free(shown);
        ending.fault_is_of_move = fault->has_move;
        ending.fault_step = steps_before + fault->step;
    }
    return ending;
}
