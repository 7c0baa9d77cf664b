/* Runs a built program on the assignment's games, and judges what it prints. */
#ifndef HUGER_COURSE_MARKING_RUNNING_H
#define HUGER_COURSE_MARKING_RUNNING_H

#include "huger/course/marking/marking.h"

/* The command gets each game's input, arguments and limit on output here. The verdict is not yet graded. */
Mark run_and_judge(const Command *command, const Language *language, const MarkingRules *rules,
                   const Marker *marker);

#endif
