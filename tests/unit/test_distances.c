/* Distances and shortest paths, against breadth-first search and published tables. */
#include <stdlib.h>

#include "huger/base/span.h"
#include "huger/solve/cursor.h"
#include "huger/solve/solver.h"
#include "model.h"
#include "testing.h"

static Solver *solver;

/* Walks the plan in the model, which must end where the search started. */
static void assert_shortest(Model model, const Goal *goal, const int *distances) {
    const Board start = model_board(&model);
    const int distance = distances[model_key(&model)];
    assert_int_equal(solver_distance(solver, &start, goal).value, distance);
    Plan plan;
    assert_true(solver_plan(solver, ALGORITHM_OPTIMAL, &start, goal, &plan));
    assert_int_equal(plan_length(&plan), distance);
    Cursor *cursor = cursor_new(&plan);
    int made = 0;
    for (Stretch stretch; (stretch = cursor_next(cursor, UINT64_MAX)).count > 0;) {
        for (size_t i = 0; i < stretch.count; i++, made++) {
            assert_null(model_move(&model, stretch.moves[i].from, stretch.moves[i].to));
        }
    }
    assert_int_equal(made, distance);
    assert_int_equal(distances[model_key(&model)], 0);
    cursor_free(cursor);
    plan_free(&plan);
}

/* Returns the number of positions. */
static uint32_t assert_every_position(const Goal *goal, const Model *ends, size_t end_count) {
    const Game game = ends[0].game;
    int *distances = model_distances(ends, end_count);
    uint32_t positions = 0;
    for (uint32_t key = 0; key < model_key_count(game); key++) {
        if (distances[key] >= 0) {
            assert_shortest(model_of_key(game, key), goal, distances);
            positions++;
        }
    }
    free(distances);
    return positions;
}

static Model sorted(Game game, int black_peg, int garnet_peg) {
    uint32_t key = 0;
    for (int i = 0; i < game.size; i++) {
        key = key * 18 + (uint32_t)(6 * black_peg + 2 * garnet_peg);
    }
    return model_of_key(game, key);
}

TEST(every_huger_position_up_to_four_pairs) {
    for (uint32_t n = 1, positions = 12; n <= 4; n++, positions *= 12) {
        const Game game = {PUZZLE_HUGER, (uint8_t)n, .pegs = 3};
        const Model end = sorted(game, 1, 2);
        const Goal goal = goal_default(game);
        assert_int_equal(assert_every_position(&goal, &end, 1), positions);
    }
}

/* The search runs from the start, as moves may now be one-way. */
static void assert_variant(Game game, Random *random) {
    Model start = model_of_key(game, (uint32_t)random_below(random, model_key_count(game)));
    int *distances = model_distances(&start, 1);
    const Board board = model_board(&start);
    for (int trial = 0; trial < 12; trial++) {
        const uint32_t key = (uint32_t)random_below(random, model_key_count(game));
        const Model end = model_of_key(game, key);
        const Board end_board = model_board(&end);
        const Goal goal = goal_at(&end_board);
        assert_int_equal(solver_distance(solver, &board, &goal).value, distances[key]);
        Plan plan;
        assert_true(solver_plan(solver, ALGORITHM_OPTIMAL, &board, &goal, &plan));
        assert_int_equal(plan_length(&plan), distances[key]);
        Cursor *cursor = cursor_new(&plan);
        Model walker = start;
        for (int done = 0; done < distances[key]; done++) {
            cursor_seek(cursor, (uint64_t)done);
            const Move move = *cursor_next(cursor, 1).moves;
            assert_null(model_move(&walker, move.from, move.to));
        }
        assert_int_equal(model_key(&walker), key);
        cursor_free(cursor);
        plan_free(&plan);
    }
    free(distances);
}

TEST(every_set_of_allowed_moves) {
    Random random = {17};
    int joined = 0;
    for (unsigned set = 0; set < 64; set++) {
        Game game = {PUZZLE_HANOI, 1, .pegs = 3};
        for (unsigned i = 0; i < 6; i++) {
            game.barred |= (set >> i & 1) != 0 ? move_bit(i % 3, (i + 1 + i / 3) % 3) : 0;
        }
        bool reaches_all = true;
        for (uint32_t key = 0; key < 3; key++) {
            const Model start = model_of_key(game, key);
            int *distances = model_distances(&start, 1);
            reaches_all = reaches_all && distances[0] >= 0 && distances[1] >= 0 && distances[2] >= 0;
            free(distances);
        }
        const Board tower = board_tower(game, 0);
        const Goal goal = goal_default(game);
        assert_int_equal(solver_distance(solver, &tower, &goal).known, reaches_all);
        joined += reaches_all;
        for (int trial = 0; reaches_all && trial < 60; trial++) {
            game.size = (uint8_t)(1 + trial % 6);
            assert_variant(game, &random);
        }
    }
    assert_int_equal(joined, 18);
}

TEST(every_huger_position_to_any_goal) {
    for (uint8_t n = 1; n <= 3; n++) {
        const Game game = {PUZZLE_HUGER, n, .pegs = 3};
        const Model ends[] = {sorted(game, 0, 1), sorted(game, 0, 2), sorted(game, 1, 0),
                              sorted(game, 1, 2), sorted(game, 2, 0), sorted(game, 2, 1)};
        const Board start = board_tower(game, 0);
        const Goal goal = goal_any(&start);
        assert_every_position(&goal, ends, LENGTH_OF(ends));
    }
}

TEST(every_hanoi_position_up_to_seven_disks) {
    for (uint8_t n = 1; n <= 7; n++) {
        const Game game = {PUZZLE_HANOI, n, .pegs = 3};
        const Model end = model_of_key(game, model_key_count(game) - 1);
        const Goal goal = goal_default(game);
        assert_int_equal(assert_every_position(&goal, &end, 1), model_key_count(game));
    }
}

static void assert_random_pairs(Game game, int goals, Random *random) {
    for (int i = 0; i < goals; i++) {
        const Model end = model_of_key(game, random_below(random, model_key_count(game)));
        const Board end_board = model_board(&end);
        const Goal goal = goal_at(&end_board);
        int *distances = model_distances(&end, 1);
        for (int j = 0; j < 200; j++) {
            assert_shortest(model_of_key(game, random_below(random, model_key_count(game))), &goal,
                            distances);
        }
        free(distances);
    }
}

TEST(random_pairs_of_positions) {
    Random random = {1};
    for (uint8_t n = 1; n <= 5; n++) {
        assert_random_pairs((Game){PUZZLE_HUGER, n, .pegs = 3}, n < 5 ? 12 : 2, &random);
    }
    for (uint8_t n = 1; n <= 9; n++) {
        assert_random_pairs((Game){PUZZLE_HANOI, n, .pegs = 3}, 6, &random);
    }
}

TEST(frame_stewart_is_shortest_where_search_can_tell) {
    for (uint8_t pegs = 4; pegs <= MAX_PEGS; pegs++) {
        for (Game game = {PUZZLE_HANOI, 1, .pegs = pegs}; model_key_count(game) < 70000; game.size++) {
            const Model end = model_of_key(game, model_key_count(game) - 1);
            const Goal goal = goal_default(game);
            int *distances = model_distances(&end, 1);
            assert_shortest(model_start(game), &goal, distances);
            free(distances);
        }
    }
}

TEST(any_two_positions_on_more_pegs) {
    Random random = {4};
    for (uint8_t pegs = 4; pegs <= MAX_PEGS; pegs++) {
        for (Game game = {PUZZLE_HANOI, 1, .pegs = pegs}; model_key_count(game) < 5000; game.size++) {
            assert_random_pairs(game, 3, &random);
            Game cyclic = game;
            cyclic.barred = moves_among(pegs);
            for (uint64_t peg = 0; peg < pegs; peg++) {
                cyclic.barred &= ~move_bit(peg, (peg + 1) % pegs);
            }
            assert_variant(cyclic, &random);
        }
    }
}

/* The search is asked of the position one move on from a tower. The numbers are OEIS A007664 and A007665. */
TEST(the_search_agrees_with_frame_stewart_up_to_its_limit) {
    static const struct {
        uint8_t pegs;
        uint8_t size;
        uint64_t moves;
    } GAMES[] = {{4, 10, 49}, {4, 12, 81}, {5, 9, 27}, {4, 13, 0}};
    for (size_t i = 0; i < LENGTH_OF(GAMES); i++) {
        Board board = board_tower((Game){PUZZLE_HANOI, GAMES[i].size, .pegs = GAMES[i].pegs}, 0);
        const Goal goal = goal_default(board.game);
        uint64_t least = UINT64_MAX;
        for (uint8_t to = 1; to < board.game.pegs; to++) {
            Board after = board;
            board_play(&after, &(Move){.to = to}, 1);
            const Count left = solver_distance(solver, &after, &goal);
            least = !left.known ? 0 : left.value + 1 < least ? left.value + 1 : least;
        }
        assert_int_equal(least, GAMES[i].moves);
    }
}

TEST(counts_match_the_published_tables) {
    static const struct {
        Puzzle puzzle;
        uint8_t pegs;
        Algorithm algorithm;
        bool any;
        uint64_t moves[8];
    } TABLES[] = {
        {PUZZLE_HUGER, 3, ALGORITHM_RECURSIVE, false, {2, 11, 40, 129, 398, 1207, 3636, 10925}},
        {PUZZLE_HUGER, 3, ALGORITHM_OPTIMAL, false, {2, 8, 23, 53, 116, 242, 497, 1007}},
        {PUZZLE_HUGER, 3, ALGORITHM_OPTIMAL, true, {1, 5, 14, 34, 75, 159, 328, 668}},
        {PUZZLE_HANOI, 4, ALGORITHM_RECURSIVE, false, {1, 3, 5, 9, 13, 17, 25, 33}}, /* OEIS A007664 */
        {PUZZLE_HANOI, 5, ALGORITHM_RECURSIVE, false, {1, 3, 5, 7, 11, 15, 19, 23}}, /* OEIS A007665 */
    };
    for (size_t row = 0; row < LENGTH_OF(TABLES); row++) {
        for (uint8_t n = 1; n <= 8; n++) {
            const Board start = board_tower((Game){TABLES[row].puzzle, n, .pegs = TABLES[row].pegs}, 0);
            const Goal goal = TABLES[row].any ? goal_any(&start) : goal_default(start.game);
            Plan plan;
            assert_true(solver_plan(solver, TABLES[row].algorithm, &start, &goal, &plan));
            assert_int_equal(plan_length(&plan), TABLES[row].moves[n - 1]);
            plan_free(&plan);
        }
    }
}

/* Only the true distance is 0 at the goal alone, changes by 1 at most, and can always fall. */
static void assert_is_a_distance_at(const Board *board, const Goal *goal) {
    const uint64_t here = solver_distance(solver, board, goal).value;
    bool falls = false;
    assert_int_equal(here == 0, goal_reached(goal, board));
    for (size_t move = 0; move < 9; move++) {
        Board next = *board;
        Disk disk = DISK_NONE;
        if (board_move(&next, move / 3, move % 3, &disk) == RULE_KEPT) {
            const uint64_t there = solver_distance(solver, &next, goal).value;
            assert_in_range(there > here ? there - here : here - there, 0, 1);
            falls = falls || there < here;
        }
    }
    assert_true(falls || here == 0);
}

TEST(full_size_distances_behave_like_distances) {
    for (uint64_t seed = 0; seed < 80; seed++) {
        const Game game =
            seed % 2 == 0 ? (Game){PUZZLE_HUGER, 32, .pegs = 3} : (Game){PUZZLE_HANOI, 64, .pegs = 3};
        const Board start = seed % 5 == 0 ? board_tower(game, 0) : board_scrambled(game, seed);
        const Board end = board_scrambled(game, seed + 1000);
        const Goal goal = seed % 3 == 0 ? goal_default(game) : goal_at(&end);
        Plan plan;
        assert_true(solver_plan(solver, ALGORITHM_OPTIMAL, &start, &goal, &plan));
        Cursor *cursor = cursor_new(&plan);
        const uint64_t length = plan_length(&plan);
        const uint64_t stops[] = {0, length / 7, length / 2 + 1, length - 1, length};
        for (size_t i = 0; i < LENGTH_OF(stops); i++) {
            cursor_seek(cursor, stops[i]);
            assert_int_equal(solver_distance(solver, cursor_board(cursor), &goal).value, length - stops[i]);
            assert_is_a_distance_at(cursor_board(cursor), &goal);
        }
        cursor_free(cursor);
        plan_free(&plan);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_huger_position_up_to_four_pairs),
        cmocka_unit_test(every_huger_position_to_any_goal),
        cmocka_unit_test(every_set_of_allowed_moves),
        cmocka_unit_test(every_hanoi_position_up_to_seven_disks),
        cmocka_unit_test(random_pairs_of_positions),
        cmocka_unit_test(frame_stewart_is_shortest_where_search_can_tell),
        cmocka_unit_test(any_two_positions_on_more_pegs),
        cmocka_unit_test(the_search_agrees_with_frame_stewart_up_to_its_limit),
        cmocka_unit_test(counts_match_the_published_tables),
        cmocka_unit_test(full_size_distances_behave_like_distances),
    };
    solver = solver_new();
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    solver_free(solver);
    return failed;
}
