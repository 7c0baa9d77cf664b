/* The causes that only all runs together show. */
#include <stdlib.h>

#include "huger/check/hints/hints.h"
#include "slips.h"

static bool have_same_moves(const SampledRun *a, const SampledRun *b) {
    for (size_t i = 0; i < MIN(a->count, REMEMBERED_MOVES); i++) {
        if (a->moves[i].from != b->moves[i].from || a->moves[i].to != b->moves[i].to) {
            return false;
        }
    }
    return a->count == b->count;
}

static bool ignores_the_size(const Verdict *verdict, const SampledRun *samples, size_t count) {
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *rules = run->faults[ASPECT_RULES];
        if (!run->extra && rules != NULL && rules->code == FAULT_NO_MOVES) {
            return false;
        }
    }
    bool sizes_differ = false;
    for (size_t i = 1; i < count; i++) {
        if (!have_same_moves(&samples[0], &samples[i])) {
            return false;
        }
        sizes_differ |= samples[i].game.size != samples[0].game.size;
    }
    return sizes_differ && samples[0].count > 0;
}

/* The aspects whose faults a cause in the moves may explain. A doubt is among them only if the moves are
 * known. */
static Aspects explainable(const RunVerdict *run, Aspects required) {
    const Aspects unknown = run->is_sampled ? 0 : faults_in_doubt(run->faults);
    return run->extra ? 0 : verdict_binding(run, required) & ASPECTS_OF_MOVES & ~unknown;
}

/* The fault in a run's moves: the first that has a cause, or else the first. */
static Fault *fault_in_moves(const RunVerdict *run, Aspects required) {
    return fault_most_telling(run->faults, explainable(run, required));
}

/* The first fault in the run's moves gets this cause, and the later ones lose theirs. */
static void explain_run(RunVerdict *run, Aspects required, const Fault *found) {
    const Aspects among = explainable(run, required);
    Fault *first = fault_earliest(run->faults, among);
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (aspects_have(among, aspect) && run->faults[aspect] != NULL) {
            fault_explain(run->faults[aspect], NULL, NULL);
        }
    }
    fault_explain(first, found->mistake, found->hint);
    first->is_slip = found->is_slip;
    first->is_a_result = false;
}

/* A program that solves one size too few has nothing to print for size 1. */
static void explain_empty_first_size(Verdict *verdict, Aspects required) {
    const Fault *one_less = NULL;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *fault = fault_in_moves(run, required);
        if (fault != NULL && fault->mistake == ONE_SIZE_LESS) {
            one_less = fault;
        }
    }
    for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *fault = fault_in_moves(run, required);
        if (one_less != NULL && fault != NULL && run->game.size == 1 && fault->code == FAULT_NO_MOVES) {
            explain_run(run, required, one_less);
        }
    }
}

/* True where the sizes of one parity all end on the wrong peg, and the others are all solved. */
static bool misses_the_goal_by_parity(const Verdict *verdict, Aspects required, uint32_t parity) {
    size_t missing = 0;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *fault = fault_in_moves(run, required);
        const bool misses = fault != NULL && fault->mistake == OTHER_GOAL_PEG;
        if (run->game.size % 2 == parity ? !misses : !run->solved) {
            return false;
        }
        missing += misses;
    }
    return missing > 0 && missing < verdict->run_count;
}

/* A hint about one run says what its moves are. A slip that explains all the runs is worth more where a run
 * has no hint, where the hints differ, or where they say only that the moves go on past the goal. */
static bool lacks_one_cause(const Verdict *verdict, Aspects required) {
    const char *shared = NULL;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *fault = fault_in_moves(run, required);
        if (fault == NULL) {
            continue;
        }
        if (fault->mistake == NULL || fault->mistake == PAST_THE_GOAL || fault_is_doubt(fault) ||
            (shared != NULL && fault->mistake != shared)) {
            return true;
        }
        shared = fault->mistake;
    }
    return false;
}

static void find_cause(const Verdict *verdict, const SampledRun *samples, size_t count, Aspects required,
                       Fault *found) {
    if (verdict->ignores_size && samples->count == 1) {
        fault_explain(found, "stops after one move",
                      "Every size gets just one move. Solve the whole puzzle, for the size that is given.");
    } else if (verdict->ignores_size) {
        fault_explain(
            found, "the same moves for every size",
            "The moves are the same whatever the size. Solve the puzzle for the size that is given.");
    } else if (misses_the_goal_by_parity(verdict, required, 0)) {
        fault_explain(
            found, "the wrong peg for even sizes",
            "The tower ends on the wrong peg when the number of disks is even. The odd sizes are right.");
        found->is_slip = true;
    } else if (misses_the_goal_by_parity(verdict, required, 1)) {
        fault_explain(
            found, "the wrong peg for odd sizes",
            "The tower ends on the wrong peg when the number of disks is odd. The even sizes are right.");
        found->is_slip = true;
    } else if (count > 0 && lacks_one_cause(verdict, required)) {
        slips_explain(samples, count, aspects_have(required, ASPECT_ALGORITHM), found);
    }
}

static bool slips_explain_all_unsolved(const Verdict *verdict, Aspects required) {
    size_t unsolved = 0;
    size_t explained = 0;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *fault = fault_in_moves(run, required);
        unsolved += !run->solved && !run->extra;
        explained += !run->solved && fault != NULL && fault->is_slip;
    }
    return unsolved > 0 && explained == unsolved;
}

/* A report leads with a run's first fault, which may be only a result of the moves. It then has their cause.
 */
static void share_cause_with_first_fault(const RunVerdict *run, Aspects required) {
    Fault *first = fault_earliest(run->faults, verdict_binding(run, required));
    const Fault *cause = fault_in_moves(run, required);
    if (first != NULL && first->is_a_result && cause != NULL && cause != first) {
        fault_explain(first, cause->mistake, cause->hint);
        first->teacher_bytes = cause->teacher_bytes;
    }
}

void hints_add_for_all(Verdict *verdict, const SampledRun *samples, size_t count, Aspects required) {
    Fault found = {.mistake = NULL};
    verdict->ignores_size = ignores_the_size(verdict, samples, count);
    hints_spread(verdict);
    explain_empty_first_size(verdict, required);
    find_cause(verdict, samples, count, required, &found);
    for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        if (found.mistake != NULL && fault_in_moves(run, required) != NULL && run->is_sampled) {
            explain_run(run, required, &found);
        }
        share_cause_with_first_fault(run, required);
    }
    free(found.hint);
    verdict->has_one_slip = slips_explain_all_unsolved(verdict, required);
}
