/* Decides which peg and which disk each name stands for. */
#ifndef HUGER_READ_NAMES_NAME_LEARNER_H
#define HUGER_READ_NAMES_NAME_LEARNER_H

#include "huger/read/names/name_counts.h"
#include "huger/read/states/state_learner.h"

/* Counts the names in a window's moves. It takes a reading that has its wording, and tries out peg names in
 * that reading's own. `used` starts zeroed. */
void names_collect(Scope scope, const ReadOptions *options, Reading *reading, UsedNames *used);

/* Completes the names. The labels of states count as used names, so it adds them to `used`. */
void names_learn(UsedNames *used, const States *states, const ReadOptions *options, NameStyle *naming);

/* For pictures with no moves beside them, whose labels say nothing of order. The pegs stand as they are
 * drawn.
 */
void names_take_as_drawn(const PictureStyle *drawing, NameStyle *naming);

/* True where further moves could not change the order of the pegs. */
bool names_are_settled(const UsedNames *used, const NameStyle *naming);

#endif
