/* Tries the toolchain before any student, so that none is blamed for it. */
#ifndef HUGER_COURSE_MARKING_TRIAL_H
#define HUGER_COURSE_MARKING_TRIAL_H

#include "huger/course/marking/marking.h"

/* Each works under `work`. The last two return false, adding why, where grading would be unfair. */

/* Fills the marker's toolchain with the assignment's tools as the instructor's PATH finds them, and their
 * versions. Adds a line to `notes` for each that the sandbox cannot run, which says what stands in for it. */
void trial_of_tools(const char *work, const MarkingRules *rules, const Marker *marker, Toolchain *toolchain,
                    Buffer *notes);
/* The solution must get full marks. Where it gets the unlisted size wrong, no student is tried on that. No
 * other thread may be at work. */
bool trial_of_solution(const char *path, const char *work, MarkingRules *rules, const Marker *marker,
                       Buffer *why);
/* Builds and runs the smallest program of each of the assignment's languages. */
bool trial_of_languages(const char *work, const MarkingRules *rules, const Marker *marker, Buffer *why);

#endif
