#include "huger/check/verdict.h"
#include "causes.h"

#include <stdlib.h>
#include <sys/param.h>

/* A recursion with one slip has shown more than moves that happen to suit one size. */
static const double SHARE_FOR_ONE_SLIP = 0.45;
static const double MOST_FOR_FIXED_MOVES = 0.25;

const char *const SCORING_NAMES[] = {"aspects", "progress", NULL};
const char *const AUDIENCE_NAMES[] = {"teacher", "student", NULL};

const char *outcome_name(Outcome outcome) {
    static const char *const NAMES[] = {"pass", "fail", "unknown"};
    return NAMES[outcome];
}

static double weight_of(const Rubric *rubric, Aspect aspect) {
    return rubric->has_points ? rubric->points[aspect] : aspects_have(rubric->required, aspect);
}

double rubric_points(const Rubric *rubric, Aspect aspect) {
    if (weight_of(rubric, aspect) == 0 || (rubric->has_points && rubric->test_count == 0)) {
        return weight_of(rubric, aspect);
    }
    double all = 0;
    for (Aspect other = ASPECT_RUNS; other < ASPECT_COUNT; other++) {
        all += weight_of(rubric, other);
    }
    return (FULL_MARKS - rubric->test_points) * weight_of(rubric, aspect) / all;
}

/* A half rounds up, in whatever order its parts were added. */
double to_hundredths(double points) {
    return (double)(uint64_t)(points * 100 + 0.500001) / 100;
}

double rubric_max_score(const Rubric *rubric) {
    double sum = rubric->test_points;
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        sum += rubric_points(rubric, aspect);
    }
    return to_hundredths(sum);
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
    return verdict->ok ? "pass" : verdict_is_unsure(verdict) ? "unsure" : "fail";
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
    for (size_t i = 0; i < verdict->run_count * ASPECT_COUNT; i++) {
        fault_make_plain(verdict->runs[i / ASPECT_COUNT].faults[i % ASPECT_COUNT]);
    }
    for (size_t i = 0; i < verdict->slip_count; i++) {
        fault_make_plain((Fault *)verdict->slips[i].fault);
    }
    fault_make_plain(verdict->missing);
}

/* Of the points that a run has to give in one aspect. */
static double share_earned(const Verdict *verdict, const RunVerdict *run, Aspect aspect,
                           const Rubric *rubric) {
    if (run->extra || verdict->unproven) {
        return 0;
    }
    const bool passes = run->outcomes[aspect] == OUTCOME_PASS;
    if (rubric->scoring == SCORING_ASPECTS) {
        return passes;
    }
    if (rubric->of_programs && verdict->ignores_size) {
        return run->solved && passes ? MIN(1, MOST_FOR_FIXED_MOVES * (double)verdict->expected_runs) : 0;
    }
    return run->solved ? passes
                       : MAX(run->progress / 2,
                             rubric->of_programs && verdict->has_one_slip ? SHARE_FOR_ONE_SLIP : 0);
}

static void grade_aspect(Verdict *verdict, Aspect aspect, const Rubric *rubric) {
    size_t among = verdict->expected_runs;
    bool failed = aspect == ASPECT_RUNS && ((verdict->missing != NULL && !fault_is_doubt(verdict->missing)) ||
                                            verdict->failure != NULL);
    bool unknown = verdict->missing != NULL || verdict->run_count == 0 || verdict->unproven;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        among += run->extra && aspect == ASPECT_RUNS; /* or a failed file could earn full marks */
        failed = failed || run->outcomes[aspect] == OUTCOME_FAIL;
        unknown = unknown || run->outcomes[aspect] == OUTCOME_UNKNOWN;
    }
    verdict->outcomes[aspect] = failed ? OUTCOME_FAIL : unknown ? OUTCOME_UNKNOWN : OUTCOME_PASS;
    const double points = among == 0 ? 0 : rubric_points(rubric, aspect) / (double)among;
    verdict->earned[aspect] = 0;
    for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        run->earned[aspect] = points * share_earned(verdict, run, aspect, rubric);
        verdict->earned[aspect] += run->earned[aspect];
    }
}

static void consider(Verdict *verdict, const Fault *fault) {
    const Fault **first = fault != NULL && fault_is_doubt(fault) ? &verdict->doubt : &verdict->fault;
    *first = *first != NULL ? *first : fault;
}

static double reward_of(const Verdict *verdict, Aspects required) {
    static const double BEST_FAILING_PROGRESS = 0.9998; /* whose half stays below a pass in four places */
    double as_judged = 0;
    double as_failing = 0;
    size_t passing = 0;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count && !run->extra;
         run++) {
        const bool passes = fault_earliest(run->faults, verdict_binding(run, required)) == NULL;
        const bool has_measure = aspects_have(required, ASPECT_GOAL) && run->optimal_moves.known &&
                                 run->moves > run->optimal_moves.value;
        const double failing = MIN(run->progress, BEST_FAILING_PROGRESS) / 2;
        as_judged += !passes       ? failing
                     : has_measure ? 0.5 + 0.5 * (double)run->optimal_moves.value / (double)run->moves
                                   : 1;
        as_failing += failing;
        passing += passes;
    }
    /* A fault of no one run, such as a run too many, is a fault of all. */
    return (!verdict->ok && passing == verdict->expected_runs ? as_failing : as_judged) /
           (double)MAX(verdict->expected_runs, 1);
}

void verdict_grade(Verdict *verdict, const Rubric *rubric) {
    const bool counts_runs = aspects_have(rubric->required, ASPECT_RUNS);
    verdict->fault = verdict->unchecked;
    verdict->doubt = verdict->hold;
    consider(verdict, counts_runs || verdict->run_count == 0 ? verdict->failure : NULL);
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Aspects binding = verdict_binding(run, rubric->required);
        consider(verdict, fault_earliest(run->faults, binding));
        consider(verdict, fault_earliest(run->faults, binding & faults_in_doubt(run->faults)));
    }
    consider(verdict, counts_runs ? verdict->missing : NULL);
    consider(verdict, verdict->failed_tests);
    verdict->fault = verdict->fault != NULL ? verdict->fault : verdict->doubt;
    verdict->ok = verdict->fault == NULL;
    causes_gather(verdict, rubric->required);
    double progress = 0;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        progress += run->extra ? 0 : run->progress;
    }
    const double runs = (double)verdict->expected_runs;
    verdict->progress = progress == 0      ? 0
                        : progress == runs ? 1
                                           : MIN(progress / runs, BEST_UNSOLVED_PROGRESS);
    verdict->reward = reward_of(verdict, rubric->required);
    verdict->earned_by_tests = rubric->test_points * verdict->tests_passed / MAX(rubric->test_count, 1);
    double score = verdict->earned_by_tests;
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        grade_aspect(verdict, aspect, rubric);
        score += verdict->earned[aspect];
    }
    verdict->score = to_hundredths(score);
    verdict->max_score = rubric_max_score(rubric);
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
    for (size_t i = 0; i < verdict->slip_count; i++) {
        fault_free((Fault *)verdict->slips[i].fault);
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
