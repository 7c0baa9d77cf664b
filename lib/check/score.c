#include "score.h"

/* A recursion with one slip has shown more than moves that happen to suit one size. */
static const double SHARE_FOR_ONE_SLIP = 0.45;
static const double MOST_FOR_FIXED_MOVES = 0.25;
/* Half of this stays below the reward for a pass, when both are printed to four places. */
static const double BEST_FAILING_PROGRESS = 0.9998;

/* Of the points that a run has to give in one aspect. */
static double share_earned(const Verdict *verdict, const RunVerdict *run, Aspect aspect,
                           const Rubric *rubric) {
    if (run->extra || verdict->unproven) {
        return 0;
    }
    const double if_judged_alone = run->outcomes[aspect] == OUTCOME_PASS ? 1 : 0;
    if (rubric->scoring == SCORING_ASPECTS) {
        return if_judged_alone;
    }
    if (rubric->of_programs && verdict->ignores_size) {
        const double most = MIN(1, MOST_FOR_FIXED_MOVES * (double)verdict->expected_runs);
        return run->solved ? most * if_judged_alone : 0;
    }
    if (run->solved) {
        return if_judged_alone;
    }
    const double least = rubric->of_programs && verdict->has_one_slip ? SHARE_FOR_ONE_SLIP : 0;
    return MAX(run->progress / 2, least);
}

static void score_aspect(Verdict *verdict, Aspect aspect, const Rubric *rubric) {
    /* A run too many takes its share of the points for `runs`, or a failed file could earn full marks. */
    const size_t sharers =
        aspect == ASPECT_RUNS ? MAX(verdict->expected_runs, verdict->run_count) : verdict->expected_runs;
    const double points_per_run = sharers == 0 ? 0 : rubric_points(rubric, aspect) / (double)sharers;
    verdict->earned[aspect] = 0;
    for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        run->earned[aspect] = points_per_run * share_earned(verdict, run, aspect, rubric);
        verdict->earned[aspect] += run->earned[aspect];
    }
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
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        score_aspect(verdict, aspect, rubric);
        score += verdict->earned[aspect];
    }
    verdict->score = to_hundredths(score);
    verdict->max_score = rubric_max_score(rubric);
}
