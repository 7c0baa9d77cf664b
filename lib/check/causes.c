#include "causes.h"

/* In the order in which they are best fixed. The faults of one concern follow from each other. */
typedef enum {
    CONCERN_MOVES,
    CONCERN_RUNS,
    CONCERN_DISKS,
    CONCERN_STATES,
    CONCERN_FORMAT,
    CONCERN_COUNT
} Concern;

static const Aspects CONCERNS[CONCERN_COUNT] = {ASPECTS_OF_MOVES, 1U << ASPECT_RUNS, 1U << ASPECT_DISKS,
                                                1U << ASPECT_STATES, 1U << ASPECT_FORMAT};

/* A fault with no named mistake goes with any other of its code. */
static bool is_same_cause(const Fault *fault, const Fault *earlier) {
    if (fault->mistake == NULL) {
        return fault->code == earlier->code;
    }
    return faults_share_mistake(fault, earlier);
}

static void add_cause(Verdict *verdict, const Fault *fault, uint64_t count) {
    for (Cause *cause = verdict->causes; cause < verdict->causes + verdict->cause_count; cause++) {
        if (!is_same_cause(fault, cause->fault)) {
            continue;
        }
        /* The count says how often that very mistake shows, so a fault that only goes with it adds nothing.
         */
        const bool shows_the_mistake = fault->mistake != NULL || cause->fault->mistake == NULL;
        if (fault->run > cause->last_run && shows_the_mistake) {
            cause->count += count;
        }
        cause->last_run = MAX(cause->last_run, fault->run);
        return;
    }
    if (verdict->cause_count < MAX_CAUSES) {
        verdict->causes[verdict->cause_count++] = (Cause){fault, MAX(count, 1), fault->run};
    }
}

static bool follows_from_another(const Verdict *verdict, const RunVerdict *run, const Fault *fault,
                                 Concern concern, Aspects binding) {
    /* At the wrong size everything else is wrong too. */
    if (concern != CONCERN_RUNS && run->faults[ASPECT_RUNS] != NULL && aspects_have(binding, ASPECT_RUNS)) {
        return true;
    }
    /* Any other fault is also one of format. */
    if (concern == CONCERN_FORMAT && (verdict->flaw_count > 0 || verdict->cause_count > 0)) {
        return true;
    }
    return fault->is_a_result || (fault->is_broken_off && verdict->failure != NULL);
}

static void gather_concern(Verdict *verdict, Aspects required, Concern concern) {
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Aspects binding = verdict_binding(run, required) & ~faults_in_doubt(run->faults);
        const Fault *fault = fault_most_telling(run->faults, binding & CONCERNS[concern]);
        if (fault != NULL && !follows_from_another(verdict, run, fault, concern, binding)) {
            add_cause(verdict, fault, 1);
        }
    }
}

/* A missing run is a cause of its own only where nothing before it explains it, or where a hint does. */
static void gather_missing_run(Verdict *verdict, Aspects required) {
    const Fault *missing = verdict->missing;
    if (missing == NULL || fault_is_doubt(missing) || !aspects_have(required, ASPECT_RUNS)) {
        return;
    }
    if (verdict->failure == NULL && (missing->mistake != NULL || verdict->cause_count == 0)) {
        add_cause(verdict, missing, 1);
    }
}

/* Lines are then missing, or there are too many, and that is no flaw of its own. */
static bool output_ends_badly(const Verdict *verdict) {
    const bool never_ends = verdict->run_count > 0 && verdict->runs[verdict->run_count - 1].never_ends;
    return never_ends || (verdict->failure != NULL && verdict->failure->execution != NULL);
}

void causes_gather(Verdict *verdict, Aspects required) {
    verdict->cause_count = 0;
    if (verdict->ok) {
        return;
    }
    if (verdict->unchecked != NULL || verdict->failure != NULL) {
        add_cause(verdict, verdict->fault, 1);
    }
    for (Concern concern = CONCERN_MOVES; concern < CONCERN_COUNT; concern++) {
        gather_concern(verdict, required, concern);
        if (concern == CONCERN_RUNS) {
            gather_missing_run(verdict, required);
        }
    }
    const bool lists_flaws = aspects_have(required, ASPECT_FORMAT) && !output_ends_badly(verdict);
    for (size_t i = 0; i < verdict->flaw_count && lists_flaws; i++) {
        add_cause(verdict, verdict->flaws[i].fault, verdict->flaws[i].count);
    }
    if (verdict->cause_count == 0) {
        add_cause(verdict, verdict->fault, 1);
    }
    if (verdict->failed_tests != NULL) {
        add_cause(verdict, verdict->failed_tests, 0);
    }
    if (verdict->doubt != NULL && verdict->doubt != verdict->fault) {
        add_cause(verdict, verdict->doubt, 0);
    }
}
