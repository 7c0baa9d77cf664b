/* A position that parses is legal, survives being written, and has a plan as long as its distance. */
#include "huger/text/position.h"
#include "fuzz.h"
#include "huger/solve/solver.h"

static void check(Solver *solver, const Board *board) {
    Board rebuilt = board_empty(board->game);
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        for (size_t level = 1; level <= board->height[peg]; level++) {
            require(board_bears(&rebuilt, peg, board->stack[peg][level]));
            require(board_peg_of(&rebuilt, board->stack[peg][level]) == PEG_NONE);
            board_push(&rebuilt, peg, board->stack[peg][level]);
        }
    }
    Buffer why = {0};
    char *text = position_text(board);
    require(position_parse(span_of(text), board->game.puzzle, &rebuilt, &why) &&
            board_equal(&rebuilt, board));
    free(text);
    buffer_free(&why);

    const Goal goal = goal_default(board->game);
    Plan plan;
    if (solver_plan(solver, ALGORITHM_OPTIMAL, board, &goal, &plan)) {
        plan_apply(&plan, plan.root, &rebuilt);
        require(goal_reached(&goal, &rebuilt) &&
                plan_length(&plan) == solver_distance(solver, board, &goal).value);
        plan_free(&plan);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Solver *solver;
    solver = solver != NULL ? solver : solver_new();
    for (Puzzle puzzle = PUZZLE_HUGER; puzzle < PUZZLE_COUNT; puzzle++) {
        Board board;
        Buffer why = {0};
        if (position_parse((Span){(const char *)data, size}, puzzle, &board, &why)) {
            check(solver, &board);
        } else {
            require(why.size > 0);
        }
        buffer_free(&why);
    }
    return 0;
}
