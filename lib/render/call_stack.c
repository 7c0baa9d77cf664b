#include <inttypes.h>
#include <sys/param.h>

#include "huger/base/unicode.h"
#include "huger/render/call_stack.h"
#include "huger/text/transcript.h"

static void forget_plan(CallStack *stack) {
    cursor_free(stack->cursor);
    plan_free(&stack->plan);
    stack->cursor = NULL;
}

const Plan *call_stack_plan(CallStack *stack, Solver *solver, const Lineage *lineage) {
    if (!lineage->known) {
        return NULL;
    }
    if (stack->cursor == NULL || stack->of.start.allowed != lineage->start.allowed ||
        !board_equal(&stack->of.start, &lineage->start) || !goal_equal(&stack->of.goal, &lineage->goal)) {
        forget_plan(stack);
        stack->of = *lineage;
        stack->cursor =
            solver_plan(solver, ALGORITHM_RECURSIVE, &lineage->start, &lineage->goal, &stack->plan)
                ? cursor_new(&stack->plan)
                : NULL;
    }
    return stack->cursor != NULL ? &stack->plan : NULL;
}

const char *call_stack_text(CallStack *stack, Solver *solver, const Lineage *lineage, const Names *names,
                            uint64_t step) {
    const Plan *plan = call_stack_plan(stack, solver, lineage);
    const bool departed = lineage->departure > 0 && step >= lineage->departure;
    Buffer *text = &stack->text;
    text->size = 0;
    step = departed ? lineage->departure : step;
    if (plan == NULL || step > plan_length(plan)) {
        return plan == NULL ? "No recursion joins these ends." : "The recursion has ended.";
    }
    buffer_printf(text, departed ? "Move %" PRIu64 " left the recursion in" : "Calls", step);
    Call calls[MAX_CALL_DEPTH];
    cursor_seek(stack->cursor, step - (step > 0));
    const size_t count = cursor_calls(stack->cursor, calls);
    for (size_t i = 0; i < (step == 0 ? MIN(count, 1) : count); i++) {
        buffer_char(text, '\n');
        transcript_describe_call(text, names, calls[i]);
    }
    return buffer_string(text);
}

size_t call_stack_columns(Game game, const Names *names) {
    size_t widest = 0;
    for (size_t peg = 0; peg < game.pegs; peg++) {
        widest = MAX(widest, unicode_width(name_span(&names->pegs[peg])));
    }
    return MAX(strlen("MoveStackOfPairs(32, , , )") + 3 * widest, strlen("Move 10000 left the recursion in"));
}

void call_stack_free(CallStack *stack) {
    forget_plan(stack);
    buffer_free(&stack->text);
}
