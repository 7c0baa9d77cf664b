/* What a report says of a doubt. */
#ifndef HUGER_CHECK_HINTS_DOUBTS_H
#define HUGER_CHECK_HINTS_DOUBTS_H

#include "huger/replay/run.h"

/* Words the doubt so that it accuses nobody. */
void doubt_soften(Fault *doubt);
/* Tells a teacher which option settles it, as a new string. It serves for any fault with a waiver too. */
char *doubt_remedy(const Fault *doubt, const Run *run);

#endif
