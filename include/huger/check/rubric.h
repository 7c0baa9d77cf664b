/* What an assignment requires, and what each part of it is worth. */
#ifndef HUGER_CHECK_RUBRIC_H
#define HUGER_CHECK_RUBRIC_H

#include "huger/replay/fault.h"

enum { FULL_MARKS = 100 };

typedef enum { SCORING_ASPECTS, SCORING_PROGRESS } Scoring;
typedef enum { AUDIENCE_TEACHER, AUDIENCE_STUDENT } Audience;
/* In those orders, then NULL. */
extern const char *const SCORING_NAMES[];
extern const char *const AUDIENCE_NAMES[];

typedef struct {
    Aspects required;
    bool has_points; /* otherwise the required aspects share 100 equally */
    double points[ASPECT_COUNT];
    Scoring scoring;
    Audience audience;
    bool holds_zeros;    /* in a class, whoever earns nothing for their output waits for the instructor */
    uint32_t test_count; /* where there are unit tests, the aspects share what those leave of 100 */
    double test_points;
} Rubric;

/* An aspect that is not required is worth nothing. */
double rubric_points(const Rubric *rubric, Aspect aspect);
/* For the tests and all the aspects. */
double rubric_max_score(const Rubric *rubric);

double to_hundredths(double points);

#endif
