/* Boils a verdict's faults down to the things to fix. */
#ifndef HUGER_CHECK_CAUSES_H
#define HUGER_CHECK_CAUSES_H

#include "huger/check/verdict.h"

void causes_gather(Verdict *verdict, Aspects required);

#endif
