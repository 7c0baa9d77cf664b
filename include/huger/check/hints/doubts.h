/* What a report says of a doubt. */
#ifndef HUGER_CHECK_HINTS_DOUBTS_H
#define HUGER_CHECK_HINTS_DOUBTS_H

#include "huger/replay/run.h"

/* Words the doubt so that it accuses nobody, and sets a hint that tells a teacher which option settles it. */
void doubt_advise(Fault *doubt, const Run *run);

#endif
