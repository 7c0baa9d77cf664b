/* Random walks, legal and not, judged by the library and by the naive model. */
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/solve/cursor.h"
#include "huger/text/position.h"
#include "judging.h"
#include "model.h"
#include "testing.h"

static Game random_game(Random *random, uint32_t most_disks) {
    return random_below(random, 2) == 0
               ? (Game){PUZZLE_HUGER, (uint8_t)(1 + random_below(random, most_disks / 2)), .pegs = 3}
               : (Game){PUZZLE_HANOI, (uint8_t)(1 + random_below(random, most_disks)),
                        .pegs = (uint8_t)(3 + random_below(random, 6))};
}

TEST(the_board_agrees_with_the_model_on_every_move) {
    static const char *const RULES[] = {"",          "no-such-peg",      "same-peg", "forbidden-move",
                                        "empty-peg", "larger-on-smaller"};
    Random random = {3};
    for (int walk = 0; walk < 200; walk++) {
        Model model = model_start(random_game(&random, walk % 2 == 0 ? 6 : MAX_DISKS));
        Board board = board_tower(model.game, 0);
        const Goal goal = goal_default(model.game);
        for (int step = 0; step < 500; step++) {
            const uint32_t from = random_below(&random, model.game.pegs + 1U);
            const uint32_t to = random_below(&random, model.game.pegs + 1U);
            const char *fault = model_move(&model, (int)from, (int)to);
            Disk disk = DISK_NONE;
            assert_string_equal(RULES[board_move(&board, from, to, &disk)], fault == NULL ? "" : fault);
            const Board expected = model_board(&model);
            assert_true(board_equal(&board, &expected));
            assert_int_equal(goal_reached(&goal, &board), model_is_solved(&model));
        }
    }
}

TEST(positions_survive_being_written) {
    Random random = {4};
    for (uint64_t seed = 0; seed < 500; seed++) {
        const Board board = board_scrambled(random_game(&random, MAX_DISKS), seed);
        char *text = position_text(&board);
        Board parsed;
        Buffer why = {0};
        assert_true(position_parse(span_of(text), position_puzzle(span_of(text)), &parsed, &why));
        assert_true(board_equal(&parsed, &board));
        buffer_free(&why);
        free(text);
    }
}

TEST(the_checker_agrees_with_the_model_on_every_walk) {
    Random random = {5};
    for (int walk = 0; walk < 1500; walk++) {
        Model model = model_start(random_game(&random, 4));
        Move moves[200];
        size_t count = 0;
        const char *broken = NULL;
        for (const size_t most = 1 + random_below(&random, LENGTH_OF(moves));
             count < most && broken == NULL && !model_is_solved(&model); count++) {
            if (random_below(&random, 40) > 0) {
                moves[count] = model_wander(&model, &random);
                continue;
            }
            const int from = (int)random_below(&random, model.game.pegs);
            const int to = (int)random_below(&random, model.game.pegs + 1U);
            const ModelDisk top =
                model.count[from] > 0 ? model.disks[from][model.count[from] - 1] : (ModelDisk){1, false};
            moves[count] = (Move){model_disk_id(model.game, top), (uint8_t)from, (uint8_t)to, 0};
            broken = model_move(&model, from, to);
        }
        Buffer text = {0};
        write_plain_trace(&text, model.game, moves, count);
        Verdict verdict = judge(buffer_span(&text), (Asked){.game = walk % 2 == 0 ? model.game : (Game){0}});
        const Board board = model_board(&model);
        char *final = position_text(&board);
        assert_string_equal(verdict.runs[0].final, final);
        assert_int_equal(verdict.ok, model_is_solved(&model));
        if (!verdict.ok) {
            assert_int_equal(verdict.fault->step, count);
            assert_int_equal(verdict.fault->line, count + 1);
            assert_int_equal(fault_aspect(verdict.fault->code), broken != NULL ? ASPECT_RULES : ASPECT_GOAL);
        }
        if (broken != NULL) {
            assert_string_equal(fault_name(verdict.fault->code), broken);
        }
        free(final);
        verdict_free(&verdict);
        buffer_free(&text);
    }
}

/* Mostly downhill, so that the first wasted move comes anywhere. */
static Move stroll(Model *model, const int *distances, Random *random) {
    const bool careless = random_below(random, 25) == 0;
    for (;;) {
        Model next = *model;
        const Move move = model_wander(&next, random);
        if (careless || distances[model_key(&next)] < distances[model_key(model)]) {
            *model = next;
            return move;
        }
    }
}

TEST(the_first_wasted_step_is_the_searchs) {
    const Model ends[] = {model_of_key((Game){PUZZLE_HUGER, 3, .pegs = 3}, (10 * 18 + 10) * 18 + 10),
                          model_of_key((Game){PUZZLE_HANOI, 5, .pegs = 3}, 242)};
    Random random = {6};
    for (const Model *end = ends; end < ends + LENGTH_OF(ends); end++) {
        assert_true(model_is_solved(end));
        int *distances = model_distances(end, 1);
        for (int walk = 0; walk < 200; walk++) {
            Model model = model_start(end->game);
            const int shortest = distances[model_key(&model)];
            Move moves[30];
            size_t count = 0;
            size_t wasted = 0;
            while (count < LENGTH_OF(moves) && !model_is_solved(&model)) {
                moves[count++] = stroll(&model, distances, &random);
                wasted = wasted == 0 && (int)count + distances[model_key(&model)] > shortest ? count : wasted;
            }
            Buffer text = {0};
            write_plain_trace(&text, model.game, moves, count);
            Verdict verdict = judge(buffer_span(&text), (Asked){model.game, .general_only = walk % 2 == 0});
            assert_int_equal(verdict.runs[0].optimal_moves.value, shortest);
            assert_int_equal(verdict.runs[0].remaining.value, distances[model_key(&model)]);
            assert_int_equal(verdict.runs[0].first_wasted_step.known, wasted > 0);
            assert_int_equal(verdict.runs[0].first_wasted_step.value, wasted);
            verdict_free(&verdict);
            buffer_free(&text);
        }
        free(distances);
    }
}

/* Long runs are tested in strides. Taking a move back wastes it, wherever in a stride that falls. */
TEST(a_wasted_move_is_found_deep_in_a_long_run) {
    enum { MOST = 1 << 17 };
    const Board start = board_tower((Game){PUZZLE_HUGER, 15, .pegs = 3}, 0);
    const Goal goal = goal_default(start.game);
    Solver *solver = solver_new();
    Plan plan;
    assert_true(solver_plan(solver, ALGORITHM_OPTIMAL, &start, &goal, &plan));
    Move *moves = memory_zeroed(MOST, sizeof *moves);
    Random random = {7};
    for (int i = 0; i < 6; i++) {
        const size_t at = 1 + random_below(&random, (uint32_t)plan_length(&plan) - 1);
        Cursor *cursor = cursor_new(&plan);
        size_t count = 0;
        while (count < plan_length(&plan) + 2) {
            const Move last = moves[at - 1];
            moves[count] = count == at       ? (Move){last.disk, last.to, last.from, 0}
                           : count == at + 1 ? last
                                             : *cursor_next(cursor, 1).moves;
            count++;
        }
        Buffer text = {0};
        write_plain_trace(&text, start.game, moves, count);
        Verdict verdict =
            judge(buffer_span(&text), (Asked){start.game, 1U << ASPECT_OPTIMAL, .general_only = i == 0});
        assert_int_equal(verdict.fault->code, FAULT_NOT_OPTIMAL);
        assert_int_equal(verdict.fault->step, at + 1);
        assert_int_equal(verdict.fault->line, at + 2);
        verdict_free(&verdict);
        buffer_free(&text);
        cursor_free(cursor);
    }
    free(moves);
    plan_free(&plan);
    solver_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_board_agrees_with_the_model_on_every_move),
        cmocka_unit_test(positions_survive_being_written),
        cmocka_unit_test(the_checker_agrees_with_the_model_on_every_walk),
        cmocka_unit_test(the_first_wasted_step_is_the_searchs),
        cmocka_unit_test(a_wasted_move_is_found_deep_in_a_long_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
