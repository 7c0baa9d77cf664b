/* What a verdict is worth: its points by a rubric, its progress, and its reward. */
#ifndef HUGER_CHECK_SCORE_H
#define HUGER_CHECK_SCORE_H

#include "huger/check/verdict.h"

/* The verdict has its outcomes, and knows whether it passes. */
void score_verdict(Verdict *verdict, const Rubric *rubric);

#endif
