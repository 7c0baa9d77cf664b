/* Ties a crash or a hang to the game in which it came, so that a student can make it happen again. */
#ifndef HUGER_COURSE_MARKING_EXECUTION_H
#define HUGER_COURSE_MARKING_EXECUTION_H

#include "turns.h"

/* Adds to the verdict's failure its game, its command and input, the last lines printed and the board at that
 * point. The verdict has the runs of all the turns, of which this one failed. */
void failure_add_execution(Verdict *verdict, const BuiltProgram *program, const Turn *turn);

#endif
