/* Tells a first-year student what a slip is, and how to mend it. */
#ifndef HUGER_CHECK_HINTS_SLIP_WORDS_H
#define HUGER_CHECK_HINTS_SLIP_WORDS_H

#include "pseudocode.h"
#include "spare_peg.h"

/* Each adds whole sentences, and returns the mistake in a few words. Hanoi's recursion is written in many
 * ways, so its slips are told by what a call does, and never by the order of its arguments. */
const char *describe_change(Buffer *out, const Program *program, Change change);
const char *describe_spare_slip(Buffer *out, SpareSlip slip);

#endif
