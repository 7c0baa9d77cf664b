/* The recursive calls that make a move, as lines of text. */
#ifndef HUGER_RENDER_CALL_STACK_H
#define HUGER_RENDER_CALL_STACK_H

#include "huger/check/aspects/divergence.h"

/* A zeroed one is ready. It keeps its plan from one move to the next. */
typedef struct {
    Lineage of;
    Plan plan;
    Cursor *cursor;
    Buffer text;
} CallStack;

/* NULL where no recursion joins the run's ends. */
const Plan *call_stack_plan(CallStack *stack, Solver *solver, const Lineage *lineage);
/* A heading, and then a line for each call that move `step` is inside, outermost first. From the move that
 * leaves the recursion on, it stays that move's. The text lasts until the next call. */
const char *call_stack_text(CallStack *stack, Solver *solver, const Lineage *lineage, const Names *names,
                            uint64_t step);
/* No line is wider, without its mark. */
size_t call_stack_columns(Game game, const Names *names);
void call_stack_free(CallStack *stack);

#endif
