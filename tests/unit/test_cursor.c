/* Plans walked whole and from the middle. */
#include <sys/param.h>

#include "huger/base/span.h"
#include "huger/solve/cursor.h"
#include "huger/solve/solver.h"
#include "model.h"
#include "testing.h"

enum { MOST_MOVES = 1 << 16 };

static Move whole[MOST_MOVES];
static Move other[MOST_MOVES];

static Plan plan_of(Algorithm algorithm, Board start) {
    Solver *solver = solver_new();
    const Goal goal = goal_default(start.game);
    Plan plan;
    assert_true(solver_plan(solver, algorithm, &start, &goal, &plan));
    solver_free(solver);
    return plan;
}

static size_t take(Cursor *cursor, size_t most, Move *moves) {
    size_t count = 0;
    for (Stretch stretch; count < most && (stretch = cursor_next(cursor, most - count)).count > 0;) {
        memcpy(moves + count, stretch.moves, stretch.count * sizeof *moves);
        count += stretch.count;
    }
    return count;
}

TEST(the_recursions_are_the_assignments) {
    for (Puzzle puzzle = PUZZLE_HUGER; puzzle < PUZZLE_COUNT; puzzle++) {
        for (Game game = {puzzle, 1, .pegs = 3}; game.size <= (puzzle == PUZZLE_HUGER ? 9 : 15);
             game.size++) {
            Plan plan = plan_of(ALGORITHM_RECURSIVE, board_tower(game, 0));
            Cursor *cursor = cursor_new(&plan);
            const size_t count = model_recursion(game, other);
            assert_int_equal(solver_recursive_length(game), count);
            assert_int_equal(take(cursor, MOST_MOVES, whole), count);
            assert_memory_equal(whole, other, count * sizeof *whole);
            cursor_free(cursor);
            plan_free(&plan);
        }
    }
}

TEST(a_slice_is_the_same_moves_as_in_the_whole) {
    Plan plans[] = {
        plan_of(ALGORITHM_RECURSIVE, board_tower((Game){PUZZLE_HUGER, 9, .pegs = 3}, 0)),
        plan_of(ALGORITHM_OPTIMAL, board_tower((Game){PUZZLE_HUGER, 13, .pegs = 3}, 0)),
        plan_of(ALGORITHM_OPTIMAL, board_scrambled((Game){PUZZLE_HUGER, 12, .pegs = 3}, 5)),
        plan_of(ALGORITHM_RECURSIVE, board_tower((Game){PUZZLE_HANOI, 15, .pegs = 3}, 0)),
        plan_of(ALGORITHM_OPTIMAL, board_scrambled((Game){PUZZLE_HANOI, 15, .pegs = 3}, 5)),
        plan_of(ALGORITHM_RECURSIVE, board_tower((Game){PUZZLE_HANOI, 64, .pegs = 4}, 0)),
        plan_of(ALGORITHM_RECURSIVE, board_tower((Game){PUZZLE_HANOI, 64, .pegs = 8}, 0)),
    };
    Random random = {2};
    for (Plan *plan = plans; plan < plans + LENGTH_OF(plans); plan++) {
        Cursor *cursor = cursor_new(plan);
        const size_t length = take(cursor, MOST_MOVES, whole);
        assert_int_equal(length, plan_length(plan));
        for (int i = 0; i < 100; i++) {
            const size_t done = random_below(&random, (uint32_t)length);
            const size_t wanted = 1 + random_below(&random, 3000);
            Board board = plan->start;
            assert_int_equal(board_play(&board, whole, done), done);
            cursor_seek(cursor, done);
            assert_true(board_equal(cursor_board(cursor), &board));
            const size_t count = take(cursor, wanted, other);
            assert_int_equal(count, MIN(wanted, length - done));
            assert_memory_equal(other, whole + done, count * sizeof *whole);
        }
        cursor_free(cursor);
        plan_free(plan);
    }
}

/* Move m is made by the disk of m's lowest set bit. */
TEST(the_64_disk_game_follows_the_ruler_rule) {
    Plan plan = plan_of(ALGORITHM_RECURSIVE, board_tower((Game){PUZZLE_HANOI, 64, .pegs = 3}, 0));
    Cursor *cursor = cursor_new(&plan);
    assert_int_equal(plan_length(&plan), UINT64_MAX);
    for (uint32_t bit = 0; bit < 64; bit++) {
        cursor_seek(cursor, (UINT64_MAX << bit) - 1);
        assert_int_equal(cursor_next(cursor, 1).moves->disk, hanoi_disk(bit + 1));
    }
    cursor_free(cursor);
    plan_free(&plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recursions_are_the_assignments),
        cmocka_unit_test(a_slice_is_the_same_moves_as_in_the_whole),
        cmocka_unit_test(the_64_disk_game_follows_the_ruler_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
