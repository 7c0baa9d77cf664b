/* decisions.csv: the instructor's own scores. */
#ifndef HUGER_COURSE_RESULTS_DECISIONS_H
#define HUGER_COURSE_RESULTS_DECISIONS_H

#include "record.h"

/* Sets them in the record, which is sorted. False, adding the line and why, for one that is wrong. */
bool decisions_parse(Span text, double max_score, Record *record, Buffer *why);

#endif
