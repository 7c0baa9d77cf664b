#include "causes.h"
#include <sys/param.h>

/* In the order in which they are best fixed. The faults of one concern follow from each other. */
typedef enum {
    CONCERN_MOVES,
    CONCERN_RUNS,
    CONCERN_DISKS,
    CONCERN_STATES,
    CONCERN_FORMAT,
    CONCERN_COUNT
} Concern;

static const Aspects CONCERNS[CONCERN_COUNT] = {
    1U << ASPECT_RULES | 1U << ASPECT_GOAL | 1U << ASPECT_ALGORITHM | 1U << ASPECT_OPTIMAL, 1U << ASPECT_RUNS,
    1U << ASPECT_DISKS, 1U << ASPECT_STATES, 1U << ASPECT_FORMAT};

static void add_cause(Verdict *verdict, const Fault *fault, uint64_t count) {
    for (Cause *cause = verdict->causes; cause < verdict->causes + verdict->cause_count; cause++) {
        const char *known = cause->fault->mistake;
        if (fault->mistake == NULL ? fault->code == cause->fault->code
                                   : known != NULL && strcmp(known, fault->mistake) == 0) {
            cause->count +=
                fault->run > cause->last_run && (fault->mistake != NULL || known == NULL) ? count : 0;
            cause->last_run = MAX(cause->last_run, fault->run);
            return;
        }
    }
    if (verdict->cause_count < MAX_CAUSES) {
        verdict->causes[verdict->cause_count++] = (Cause){fault, MAX(count, 1), fault->run};
    }
}

static void gather_concern(Verdict *verdict, Aspects required, Concern concern) {
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Aspects binding = verdict_binding(run, required) & ~faults_in_doubt(run->faults);
        const Fault *fault = fault_most_telling(run->faults, binding & CONCERNS[concern]);
        /* At the wrong size everything else is wrong too, and any other fault is also one of format. */
        const bool follows =
            (run->faults[ASPECT_RUNS] != NULL && concern != CONCERN_RUNS &&
             aspects_have(binding, ASPECT_RUNS)) ||
            (concern == CONCERN_FORMAT && (verdict->slip_count > 0 || verdict->cause_count > 0));
        const bool is_the_failure = verdict->failure != NULL && fault != NULL && fault->is_broken_off;

        if (fault != NULL && !follows && !is_the_failure && !fault->was_told) {
            add_cause(verdict, fault, 1);
        }
    }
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
        const Fault *missing = verdict->missing;
        if (concern == CONCERN_RUNS && missing != NULL && !fault_is_doubt(missing) &&
            aspects_have(required, ASPECT_RUNS) && verdict->failure == NULL &&
            (missing->mistake != NULL || verdict->cause_count == 0)) {
            add_cause(verdict, missing, 1);
        }
        gather_concern(verdict, required, concern);
    }
    for (size_t i = 0; i < verdict->slip_count && aspects_have(required, ASPECT_FORMAT); i++) {
        add_cause(verdict, verdict->slips[i].fault, verdict->slips[i].count);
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
