/* The causes that only all runs together show. */
#include <stdlib.h>

#include "huger/check/hints/hints.h"

enum { OF_MOVES = 1 << ASPECT_RULES | 1 << ASPECT_GOAL | 1 << ASPECT_ALGORITHM | 1 << ASPECT_OPTIMAL };

static bool have_same_moves(const SampledRun *a, const SampledRun *b) {
    for (size_t i = 0; i < MIN(a->count, REMEMBERED_MOVES); i++) {
        if (a->moves[i].from != b->moves[i].from || a->moves[i].to != b->moves[i].to) {
            return false;
        }
    }
    return a->count == b->count;
}

static bool ignores_the_size(const SampledRun *samples, size_t count) {
    bool sizes_differ = false;
    for (size_t i = 1; i < count; i++) {
        if (!have_same_moves(&samples[0], &samples[i])) {
            return false;
        }
        sizes_differ |= samples[i].game.size != samples[0].game.size;
    }
    return sizes_differ && samples[0].count > 0;
}

/* The certain fault in a run's moves: the first that has a cause, or else the first. */
static Fault *fault_in_moves(const RunVerdict *run, Aspects required) {
    const Aspects among = run->extra ? 0 : verdict_binding(run, required) & OF_MOVES;
    return fault_most_telling(run->faults, among & ~faults_in_doubt(run->faults));
}

/* A slip that costs one size leaves nothing to print for size 1. */
static bool is_empty_at_one(const RunVerdict *run, const Fault *fault) {
    return run->game.size == 1 && fault->code == FAULT_NO_MOVES;
}

static void explain_run(RunVerdict *run, Aspects required, const Fault *found) {
    const Fault *first = fault_earliest(run->faults, verdict_binding(run, required) & OF_MOVES);
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        Fault *fault = run->faults[aspect];
        if (fault == NULL || !aspects_have(OF_MOVES, aspect)) {
            continue;
        }
        if (fault == first) {
            fault_explain(fault, found->mistake, found->hint);
        } else {
            fault_explain(fault, NULL, NULL);
        }
        fault->is_slip = fault == first && found->is_slip;
    }
}

/* A run that breaks off could be any statement's doing, so it asks for no search. */
static bool lacks_a_cause(const Verdict *verdict, Aspects required) {
    bool lacks = false;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count && !lacks; run++) {
        const Fault *fault = fault_in_moves(run, required);
        lacks = fault != NULL && (fault->mistake == NULL || fault->mistake == PAST_THE_GOAL);
    }
    return lacks;
}

static void credit_one_slip(Verdict *verdict, Aspects required) {
    const Fault *one_less = NULL;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *fault = fault_in_moves(run, required);
        one_less = fault != NULL && fault->mistake == ONE_SIZE_LESS ? fault : one_less;
    }
    size_t unsolved = 0;
    size_t explained = 0;
    for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *fault = fault_in_moves(run, required);
        if (one_less != NULL && fault != NULL && is_empty_at_one(run, fault)) {
            explain_run(run, required, one_less);
        }
        unsolved += !run->solved && !run->extra;
        explained += !run->solved && fault != NULL && fault->is_slip;
    }
    verdict->has_one_slip = unsolved > 0 && explained == unsolved;
}

void hints_add_for_all(Verdict *verdict, const SampledRun *samples, size_t count, Aspects required) {
    Fault found = {.mistake = NULL};
    verdict->ignores_size = ignores_the_size(samples, count);
    if (verdict->ignores_size && samples->count == 1) {
        fault_explain(
            &found, "stops after one move",
            "Each run stops after one move. Solve for the n that was read, by the assignment's recursion.");
    } else if (verdict->ignores_size) {
        fault_explain(&found, "the same moves for every size",
                      "The moves are the same whatever the size. Solve for the n that was read, by the "
                      "assignment's recursion.");
    } else if (count > 0 && lacks_a_cause(verdict, required)) {
        pseudocode_explain(samples, count, aspects_have(required, ASPECT_ALGORITHM), &found);
    }
    for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        if (found.mistake != NULL && fault_in_moves(run, required) != NULL && run->is_sampled) {
            explain_run(run, required, &found);
        }
    }
    free(found.hint);
    credit_one_slip(verdict, required);
}
