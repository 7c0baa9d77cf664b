#include "score.h"

/* A recursion with one slip has shown more than moves that happen to suit one size. */
static const double SHARE_FOR_ONE_SLIP = 0.45;
static const double MOST_FOR_FIXED_MOVES = 0.25;
/* Half of this stays below the reward for a pass, when both are printed to four places. */
static const double BEST_FAILING_PROGRESS = 0.9998;

/* A run that never ends is at fault in `runs` alone, if all was right when it reached the goal. */
static bool passes_aspect(const Verdict *verdict, const RunVerdict *run, Aspect aspect) {
    if (run->never_ends) {
        return aspect != ASPECT_RUNS &&
               (run->faults[aspect] == NULL || run->faults[aspect]->step > run->moves);
    }
    return verdict->ok || run->outcomes[aspect] == OUTCOME_PASS;
}

/* The scoring rule. It sets the run's credit, and its share of its points in each aspect. */
static void score_run(const Verdict *verdict, RunVerdict *run, const Rubric *rubric) {
    const bool goal_is_waived = !aspects_have(rubric->required, ASPECT_GOAL) && !run->stopped;
    const bool counts_as_solved = run->solved || run->never_ends || goal_is_waived;
    double if_passed = 0;
    double otherwise = 0;
    if (run->extra || verdict->unproven) {
        run->credit = CREDIT_NONE;
    } else if (rubric->scoring == SCORING_PROGRESS && verdict->ignores_size && !verdict->ok) {
        run->credit = CREDIT_FIXED_MOVES;
        if_passed = run->solved ? MIN(1, MOST_FOR_FIXED_MOVES * (double)verdict->expected_runs) : 0;
    } else if (rubric->scoring == SCORING_ASPECTS || counts_as_solved) {
        run->credit = CREDIT_BY_ASPECT;
        if_passed = 1;
    } else if (verdict->has_one_slip && run->progress / 2 < SHARE_FOR_ONE_SLIP) {
        run->credit = CREDIT_FOR_SLIP;
        if_passed = otherwise = SHARE_FOR_ONE_SLIP;
    } else {
        run->credit = CREDIT_BY_PROGRESS;
        if_passed = otherwise = run->progress / 2;
    }
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        run->shares[aspect] = passes_aspect(verdict, run, aspect) ? if_passed : otherwise;
    }
}

static double points_earned(const Verdict *verdict, Aspect aspect, const Rubric *rubric) {
    /* A run too many takes its share of the points for `runs`, or a failed file could earn full marks. */
    const size_t sharers =
        aspect == ASPECT_RUNS ? MAX(verdict->expected_runs, verdict->run_count) : verdict->expected_runs;
    double shares = 0;
    for (size_t i = 0; i < verdict->run_count; i++) {
        shares += verdict->runs[i].shares[aspect];
    }
    return sharers == 0 ? 0 : rubric_points(rubric, aspect) * (shares / (double)sharers);
}

static double mean_progress(const Verdict *verdict) {
    double sum = 0;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count && !run->extra;
         run++) {
        sum += run->progress;
    }
    const double runs = (double)verdict->expected_runs;
    if (sum == 0) {
        return 0;
    }
    return sum == runs ? 1 : MIN(sum / runs, BEST_UNSOLVED_PROGRESS);
}

static double reward_of_failing_run(const RunVerdict *run) {
    return MIN(run->progress, BEST_FAILING_PROGRESS) / 2;
}

static double reward_of_passing_run(const RunVerdict *run, Aspects required) {
    const bool is_longer_than_needed = aspects_have(required, ASPECT_GOAL) && run->optimal_moves.known &&
                                       run->moves > run->optimal_moves.value;
    return is_longer_than_needed ? 0.5 + 0.5 * (double)run->optimal_moves.value / (double)run->moves : 1;
}

static double reward_of(const Verdict *verdict, Aspects required) {
    double as_judged = 0;
    double as_failing = 0;
    size_t passing = 0;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count && !run->extra;
         run++) {
        const bool passes = fault_earliest(run->faults, verdict_binding(run, required)) == NULL;
        as_judged += passes ? reward_of_passing_run(run, required) : reward_of_failing_run(run);
        as_failing += reward_of_failing_run(run);
        passing += passes;
    }
    /* A fault of no one run, such as a run too many, is a fault of all. */
    const bool all_fail = !verdict->ok && passing == verdict->expected_runs;
    return (all_fail ? as_failing : as_judged) / (double)MAX(verdict->expected_runs, 1);
}

void score_verdict(Verdict *verdict, const Rubric *rubric) {
    verdict->progress = mean_progress(verdict);
    verdict->reward = reward_of(verdict, rubric->required);
    verdict->earned_by_tests = rubric->test_points * verdict->tests_passed / MAX(rubric->test_count, 1);
    double score = verdict->earned_by_tests;
    for (size_t i = 0; i < verdict->run_count; i++) {
        score_run(verdict, &verdict->runs[i], rubric);
    }
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        verdict->earned[aspect] = points_earned(verdict, aspect, rubric);
        score += verdict->earned[aspect];
    }
    verdict->score = to_hundredths(score);
    verdict->max_score = rubric_max_score(rubric);
}
