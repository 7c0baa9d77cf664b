#include "huger/check/rubric.h"

const char *const SCORING_NAMES[] = {"aspects", "progress", NULL};
const char *const AUDIENCE_NAMES[] = {"teacher", "student", NULL};

static double listed_points(const Rubric *rubric, Aspects among) {
    double sum = 0;
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT && rubric->has_points; aspect++) {
        sum += aspects_have(among, aspect) ? rubric->points[aspect] : 0;
    }
    return sum;
}

/* The required aspects share all the points that the unit tests leave: in proportion to the points that are
 * listed for them, or equally where none are. */
double rubric_points(const Rubric *rubric, Aspect aspect) {
    if (!aspects_have(rubric->required, aspect)) {
        return 0;
    }
    const bool listed_are_all = rubric->has_points && rubric->test_count == 0;
    const double to_share =
        listed_are_all ? listed_points(rubric, ALL_ASPECTS) : FULL_MARKS - rubric->test_points;
    const double listed = listed_points(rubric, rubric->required);
    if (listed == 0) {
        return to_share / __builtin_popcount(rubric->required);
    }
    return rubric->points[aspect] * (to_share / listed);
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
