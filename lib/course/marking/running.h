/* Runs a built program on its sizes, as a person at a keyboard would, and judges what it prints. */
#ifndef HUGER_COURSE_MARKING_RUNNING_H
#define HUGER_COURSE_MARKING_RUNNING_H

#include "huger/course/marking/marking.h"

/* The command's input and its limit on output are set here. The verdict is not yet graded. */
Mark run_and_judge(const Command *command, const MarkingRules *rules, const Marker *marker);

#endif
