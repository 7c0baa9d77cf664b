/* A right trace that is long enough for the fast path of repeats, with some of its bytes changed. The first
 * byte of the input picks the game. Each three after it are a place in the trace, and the byte to put there.
 */
#include "checking.h"
#include "huger/solve/cursor.h"
#include "huger/text/trace.h"

static const Game GAMES[] = {{PUZZLE_HANOI, 12, .pegs = MIN_PEGS}, {PUZZLE_HUGER, 10, .pegs = MIN_PEGS}};

static void write_solution(Buffer *out, Game game) {
    const Board start = board_tower(game, 0);
    const Goal goal = goal_default(game);
    Solver *solver = solver_new();
    Plan plan;
    require(solver_plan(solver, ALGORITHM_RECURSIVE, &start, &goal, &plan));
    trace_write_header(out, &(TraceHeader){.start = start, .goal = goal.position});
    Cursor *cursor = cursor_new(&plan);
    for (Stretch next = cursor_next(cursor, UINT64_MAX); next.count > 0;
         next = cursor_next(cursor, UINT64_MAX)) {
        trace_write_moves(out, game.puzzle, next.moves, next.count);
    }
    cursor_free(cursor);
    plan_free(&plan);
    solver_free(solver);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Buffer solutions[LENGTH_OF(GAMES)];
    if (size == 0) {
        return 0;
    }
    const size_t game = data[0] % LENGTH_OF(GAMES);
    if (solutions[game].size == 0) {
        write_solution(&solutions[game], GAMES[game]);
    }
    Buffer trace = {0};
    buffer_add(&trace, buffer_span(&solutions[game]));
    for (size_t at = 1; at + 3 <= size; at += 3) {
        const size_t place = (size_t)data[at] << 8 | data[at + 1];
        trace.data[place % trace.size] = (char)data[at + 2];
    }
    check_both_ways(buffer_span(&trace), usual_options());
    buffer_free(&trace);
    return 0;
}
