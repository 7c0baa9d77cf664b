/* Tries the toolchain before any student, so that none is blamed for it. */
#ifndef HUGER_COURSE_MARKING_TRIAL_H
#define HUGER_COURSE_MARKING_TRIAL_H

#include "huger/course/marking/marking.h"

/* Each works under `work`, and returns false, adding why, where grading would be unfair. */

/* The solution must get full marks. Where it gets the unlisted size wrong, no student is tried on that. No
 * other thread may be at work. */
bool trial_of_solution(const char *path, const char *work, MarkingRules *rules, const Marker *marker,
                       Buffer *why);
/* Builds and runs the smallest program of the assignment's language, if it has one. */
bool trial_of_language(const char *work, const MarkingRules *rules, const Marker *marker, Buffer *why);

#endif
