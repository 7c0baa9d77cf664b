/* States and pictures show the pegs in an order of their own, with labels or without. This binds each peg
 * that they show to a peg of the game. */
#ifndef HUGER_READ_PEG_BINDING_H
#define HUGER_READ_PEG_BINDING_H

#include "huger/read/names/name_counts.h"
#include "huger/read/states/state_learner.h"

/* Returns the style of the states with its labels and order set. Where nothing says which peg is which, that
 * style is `unchecked`, and finds no states. */
StateStyle bind_states(const States *states, const UsedNames *used, const NameStyle *naming);

/* Sets the drawing's `peg_of`, given the bound style of states. */
void bind_drawing(const StateStyle *style, PictureStyle *drawing);

#endif
