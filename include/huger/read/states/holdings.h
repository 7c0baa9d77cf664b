/* What any text says that a peg holds: "Tower B contains 3 2", or "disks 3 and 2 are on B". It catches states
 * in a layout that was not learned. */
#ifndef HUGER_READ_STATES_HOLDINGS_H
#define HUGER_READ_STATES_HOLDINGS_H

#include "huger/input/tokens.h"
#include "huger/read/event.h"

/* Sets the remark to the first list of two disks or more beside a peg, if any: one number could be a height.
 */
bool holding_find(Tokens text, const Reading *reading, Remark *remark);

#endif
