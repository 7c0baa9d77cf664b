#include "huger/check/verdict.h"

#include "causes.h"
#include "score.h"

#include <stdlib.h>

const char *outcome_name(Outcome outcome) {
    static const char *const NAMES[] = {"pass", "fail", "unknown"};
    return NAMES[outcome];
}

void verdict_give_up(Verdict *verdict, char *why) {
    verdict_free(verdict);
    verdict->unchecked = fault_new(FAULT_NOT_CHECKED, 0, 0, span_of(""), why);
}

void verdict_fail_program(Verdict *verdict, char *why, const char *mistake, char *hint) {
    verdict->failure = fault_new(FAULT_PROGRAM_FAILED, 0, 0, span_of(""), why);
    verdict->failure->mistake = mistake;
    verdict->failure->hint = hint;
    for (size_t i = 0; i < verdict->run_count; i++) {
        verdict->runs[i].outcomes[ASPECT_RUNS] = OUTCOME_FAIL;
    }
}

void verdict_hold(Verdict *verdict, char *why, const char *mistake) {
    if (verdict->hold != NULL) {
        free(why);
        return;
    }
    verdict->hold = fault_new(FAULT_NEEDS_REVIEW, 0, 0, span_of(""), why);
    verdict->hold->unproved = GROUND_UNREAD_TEXT; /* Only a person can read what the program meant. */
    verdict->hold->mistake = mistake;
}

const char *verdict_name(const Verdict *verdict) {
    if (verdict->ok) {
        return "pass";
    }
    return verdict_is_unsure(verdict) ? "unsure" : "fail";
}

void verdict_explain(Verdict *verdict, FaultCode code, const char *mistake, const char *hint) {
    for (size_t i = 0; i < verdict->run_count; i++) {
        Fault *fault = verdict->runs[i].faults[fault_aspect(code)];
        if (fault != NULL && fault->code == code) {
            fault_explain(fault, mistake, hint);
        }
    }
}

void verdict_make_plain(Verdict *verdict) {
    for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
            fault_make_plain(run->faults[aspect]);
        }
    }
    for (size_t i = 0; i < verdict->flaw_count; i++) {
        fault_make_plain((Fault *)verdict->flaws[i].fault);
    }
    fault_make_plain(verdict->missing);
}

static Outcome outcome_of_all_runs(const Verdict *verdict, Aspect aspect) {
    const bool lacks_a_run = verdict->missing != NULL && !fault_is_doubt(verdict->missing);
    if (aspect == ASPECT_RUNS && (lacks_a_run || verdict->failure != NULL)) {
        return OUTCOME_FAIL;
    }
    bool is_known = verdict->missing == NULL && verdict->run_count > 0 && !verdict->unproven;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        if (run->outcomes[aspect] == OUTCOME_FAIL) {
            return OUTCOME_FAIL;
        }
        is_known &= run->outcomes[aspect] == OUTCOME_PASS;
    }
    return is_known ? OUTCOME_PASS : OUTCOME_UNKNOWN;
}

/* The verdict keeps the first certain fault that it is given, and the first doubt. */
static void consider(Verdict *verdict, const Fault *fault) {
    if (fault == NULL) {
        return;
    }
    if (fault_is_doubt(fault) && verdict->doubt == NULL) {
        verdict->doubt = fault;
    } else if (!fault_is_doubt(fault) && verdict->fault == NULL) {
        verdict->fault = fault;
    }
}

static void find_first_fault(Verdict *verdict, Aspects required) {
    const bool counts_runs = aspects_have(required, ASPECT_RUNS);
    verdict->fault = verdict->unchecked;
    verdict->doubt = verdict->hold;
    if (counts_runs || verdict->run_count == 0) {
        consider(verdict, verdict->failure);
    }
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Aspects binding = verdict_binding(run, required);
        consider(verdict, fault_earliest(run->faults, binding));
        consider(verdict, fault_earliest(run->faults, binding & faults_in_doubt(run->faults)));
    }
    if (counts_runs) {
        consider(verdict, verdict->missing);
    }
    consider(verdict, verdict->failed_tests);
    if (verdict->fault == NULL) {
        verdict->fault = verdict->doubt;
    }
}

void verdict_grade(Verdict *verdict, const Rubric *rubric) {
    find_first_fault(verdict, rubric->required);
    verdict->ok = verdict->fault == NULL;
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        verdict->outcomes[aspect] = outcome_of_all_runs(verdict, aspect);
    }
    causes_gather(verdict, rubric->required);
    score_verdict(verdict, rubric);
}

void verdict_free(Verdict *verdict) {
    for (size_t index = 0; index < verdict->run_count; index++) {
        RunVerdict *run = &verdict->runs[index];
        free(run->start);
        free(run->final);
        free(run->goal);
        recording_free(run->recording);
        for (size_t i = 0; i < run->assumed_count; i++) {
            free(run->assumed[i]);
        }
        for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
            fault_free(run->faults[aspect]);
        }
    }
    free(verdict->runs);
    for (size_t i = 0; i < verdict->flaw_count; i++) {
        fault_free((Fault *)verdict->flaws[i].fault);
    }
    free(verdict->note);
    fault_free(verdict->failure);
    fault_free(verdict->failed_tests);
    fault_free(verdict->hold);
    fault_free(verdict->missing);
    fault_free(verdict->unchecked);
    free(verdict->reading);
    free(verdict->names);
    buffer_free(&verdict->printed.text);
    *verdict = (Verdict){0};
}
