/* Random answers, judged by the model: every pass earns more than any other, and a shorter pass more than a
 * longer. */
#include <stdlib.h>

#include "judging.h"
#include "model.h"
#include "testing.h"

enum { ANSWERS = 120, MOST_MOVES = 400 };

typedef enum {
    FLAW_NONE,
    FLAW_STOPS_SHORT,
    FLAW_MISNAMES,
    FLAW_ILLEGAL_END,
    FLAW_SECOND_GAME,
    FLAW_COUNT
} Flaw;

typedef struct {
    bool right;
    size_t moves;
    double reward;
} Scored;

/* Mostly downhill, so that the lengths vary. */
static size_t stroll_to_the_goal(Game game, const int *distances, Random *random, Move *moves) {
    Model model = model_start(game);
    size_t count = 0;
    for (uint64_t strays = random_below(random, 12); distances[model_key(&model)] > 0;) {
        Model next = model;
        const Move move = model_wander(&next, random);
        const bool gains = distances[model_key(&next)] < distances[model_key(&model)];
        if (gains || strays > 0) {
            strays -= !gains;
            moves[count++] = move;
            model = next;
        }
    }
    return count;
}

static Scored score_an_answer(Game game, const int *distances, Random *random) {
    Move moves[MOST_MOVES];
    size_t count = stroll_to_the_goal(game, distances, random, moves);
    const Flaw flaw = random_below(random, 2) == 0 ? FLAW_NONE : (Flaw)random_below(random, FLAW_COUNT);
    moves[count] = (Move){hanoi_disk(1), 0, 1, 0};
    moves[0].disk = flaw == FLAW_MISNAMES ? hanoi_disk(2) : moves[0].disk;
    count = flaw == FLAW_STOPS_SHORT ? 1 + random_below(random, (uint32_t)count - 1)
                                     : count + (flaw == FLAW_ILLEGAL_END);
    Buffer text = {0};
    for (size_t i = 0; i <= (flaw == FLAW_SECOND_GAME); i++) {
        write_plain_trace(&text, game, moves, count);
    }
    Verdict verdict = judge(buffer_span(&text), (Asked){.game = game});
    const Scored scored = {flaw == FLAW_NONE, count, verdict.reward};
    assert_int_equal(verdict.ok, scored.right);
    verdict_free(&verdict);
    buffer_free(&text);
    return scored;
}

TEST(rewards_rank_answers) {
    Random random = {29};
    for (Game game = {PUZZLE_HANOI, 2, .pegs = 3}; game.size <= 6;
         game.size++, game.pegs = 3 + game.size % 2) {
        const Model end = model_of_key(game, model_key_count(game) - 1);
        int *distances = model_distances(&end, 1);
        Scored all[ANSWERS];
        for (Scored *a = all; a < all + ANSWERS; a++) {
            *a = score_an_answer(game, distances, &random);
            assert_true(a->right ? a->reward > 0.5 && a->reward <= 1 : a->reward >= 0 && a->reward <= 0.4999);
            assert_int_equal(a->reward == 1, a->right && (int)a->moves == distances[0]);
            for (const Scored *b = all; b < a; b++) {
                assert_true(!a->right || !b->right || (a->moves < b->moves) == (a->reward > b->reward));
            }
        }
        free(distances);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rewards_rank_answers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
