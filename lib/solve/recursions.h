/* The textbook recursions, as plan nodes. For n = 0, each is a node with no moves. */
#ifndef HUGER_RECURSIONS_H
#define HUGER_RECURSIONS_H

#include "huger/solve/plan.h"

/* Ends with black on `b` and garnet on `c`. n must be at least 1. */
NodeId solve_huger(Plan *plan, uint32_t n, uint8_t a, uint8_t b, uint8_t c);

NodeId shift_pairs(Plan *plan, uint32_t n, uint8_t from, uint8_t to);

/* Uses every peg of the plan's board. */
NodeId frame_stewart(Plan *plan, uint32_t n, uint8_t from, uint8_t to);
uint64_t frame_stewart_length(uint32_t n, uint32_t pegs);

#endif
