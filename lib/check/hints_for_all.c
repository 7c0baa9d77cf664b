/* The causes that only all runs together show. */
#include <stdlib.h>

#include "hints.h"
#include "huger/base/memory.h"

static bool ignores_the_size(const SampledRun *samples, size_t count) {
    bool sizes_differ = false;
    bool alike = samples->count > 0;
    for (const SampledRun *sample = samples; alike && sample < samples + count; sample++) {
        sizes_differ |= sample->game.size != samples->game.size;
        alike = sample->count == samples->count;
        for (size_t i = 0; alike && i < sample->count && i < REMEMBERED_MOVES; i++) {
            alike = sample->moves[i].from == samples->moves[i].from &&
                    sample->moves[i].to == samples->moves[i].to;
        }
    }
    return alike && sizes_differ;
}

void hints_add_for_all(Verdict *verdict, const SampledRun *samples, size_t count, Aspects required) {
    const Aspects of_moves =
        1U << ASPECT_RULES | 1U << ASPECT_GOAL | 1U << ASPECT_ALGORITHM | 1U << ASPECT_OPTIMAL;
    const bool is_fixed = count > 0 && ignores_the_size(samples, count);
    Fault found = {.mistake = NULL};
    for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count && count > 0; run++) {
        Fault *fault = fault_earliest(run->faults, verdict_binding(run, required) & of_moves);
        const bool says_more = fault != NULL && fault->mistake != NULL && fault->mistake != PAST_THE_GOAL &&
                               !fault->is_broken_off;
        if (fault == NULL || fault->is_doubt || run->extra ||
            (says_more && !is_fixed && found.mistake == NULL)) {
            continue;
        }
        if (is_fixed && found.mistake == NULL) {
            found.mistake = samples->count == 1 ? "stops after one move" : "the same moves for every size";
            found.hint = memory_printf("%s Solve for the n that was read, by the assignment's recursion.",
                                       samples->count == 1 ? "Each run stops after one move."
                                                           : "The moves are the same whatever the size.");
        }
        /* A run that breaks off could be any statement's doing. */
        if (found.mistake == NULL &&
            (fault->is_broken_off ||
             !pseudocode_explain(samples, count, aspects_have(required, ASPECT_ALGORITHM), &found))) {
            break;
        }
        for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
            Fault *other = aspects_have(of_moves, aspect) ? run->faults[aspect] : NULL;
            if (other != NULL) {
                free(other->hint);
                other->hint = other == fault ? memory_printf("%s", found.hint) : NULL;
                other->mistake = other == fault ? found.mistake : NULL;
                other->is_broken_off = false;
                other->teacher_bytes = 0;
            }
        }
    }
    free(found.hint);
}
