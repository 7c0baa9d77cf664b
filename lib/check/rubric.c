#include "huger/check/rubric.h"

const char *const SCORING_NAMES[] = {"aspects", "progress", NULL};
const char *const AUDIENCE_NAMES[] = {"teacher", "student", NULL};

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
