/* The fast decoders and the general one must agree on all of a report, wherever a read ends. */
#include <stdlib.h>

#include "huger/report/report.h"
#include "huger/text/transcript.h"
#include "judging.h"
#include "model.h"
#include "testing.h"

static Move moves[1 << 15];

static char *report_on(Span text, Asked asked) {
    const Rubric rubric = {.required = USUAL_ASPECTS | asked.also_required};
    const ReportOptions options = {REPORT_JSON, &rubric, .entries = count_of(1)};
    Verdict verdict = judge(text, asked);
    Buffer out = {0};
    Report *report = report_new(&options, &out);
    report_add(report, &(Entry){"-", .verdict = &verdict});
    report_close(report);
    verdict_free(&verdict);
    return buffer_take(&out);
}

static void assert_one_report(Span text, Asked asked, Random *random) {
    Asked general = asked;
    general.general_only = true;
    char *expected = report_on(text, general);
    const size_t read_sizes[] = {0, 1 + random_below(random, 9), 10 + random_below(random, 5000)};
    for (size_t i = 0; i < LENGTH_OF(read_sizes); i++) {
        asked.read_size = read_sizes[i];
        char *got = report_on(text, asked);
        assert_string_equal(got, expected);
        free(got);
    }
    free(expected);
}

/* The text as it is, and then with one byte changed or the end cut off. Frees it. */
static void assert_paths_agree(Buffer *text, Asked asked, int damages) {
    static const char BYTES[] = "0123789AB \n\r#:x\0\xff";
    if (text->data == NULL) {
        fail_msg("there is no text to damage");
        return;
    }
    Random random = {text->size};
    char *clean = judge_briefly(buffer_span(text), asked);
    assert_string_equal(clean, "ok");
    free(clean);
    assert_one_report(buffer_span(text), asked, &random);
    for (int i = 0; i < damages; i++) {
        const size_t at = random_below(&random, (uint32_t)text->size);
        const char original = text->data[at];
        text->data[at] = BYTES[random_below(&random, sizeof BYTES - 1)];
        assert_one_report(span_head(buffer_span(text), i % 8 == 0 ? at : SIZE_MAX), asked, &random);
        text->data[at] = original;
    }
    buffer_free(text);
}

TEST(traces) {
    const Game games[] = {{PUZZLE_HANOI, 13, .pegs = 3},
                          {PUZZLE_HUGER, 8, .pegs = 3},
                          {PUZZLE_HUGER, 4, .pegs = 3},
                          {PUZZLE_HANOI, 5, .pegs = 3}};
    for (size_t i = 0; i < LENGTH_OF(games); i++) {
        Buffer text = {0};
        write_plain_trace(&text, games[i], moves, model_recursion(games[i], moves));
        assert_paths_agree(&text, (Asked){.game = games[i]}, 80);
    }
}

/* Every line is one that the solution has, and most stretches of them have been right before. */
TEST(a_repeat_out_of_place_is_no_right_move) {
    static Move spliced[LENGTH_OF(moves)];
    const Game games[] = {{PUZZLE_HANOI, 13, .pegs = 3}, {PUZZLE_HUGER, 8, .pegs = 3}};
    Random random = {7};
    for (size_t i = 0; i < 60; i++) {
        const Game game = games[i % 2];
        const size_t count = model_recursion(game, moves);
        const Disk first_small = (Disk)(game_largest_disk(game) + game_disk_count(game) - 8);
        size_t ends[2];
        for (size_t end = 0; end < 2; end++) {
            ends[end] = count / 2 + random_below(&random, (uint32_t)count / 3);
            while (moves[ends[end] - 1].disk >= first_small) {
                ends[end]++;
            }
        }
        memcpy(spliced, moves, ends[0] * sizeof *moves);
        memcpy(spliced + ends[0], moves + ends[1], (count - ends[1]) * sizeof *moves);
        Buffer text = {0};
        write_plain_trace(&text, game, spliced, ends[0] + count - ends[1]);
        assert_one_report(buffer_span(&text), (Asked){.game = i % 4 < 2 ? game : (Game){0}}, &random);
        buffer_free(&text);
    }
}

TEST(transcripts) {
    const Game games[] = {
        {PUZZLE_HUGER, 7, .pegs = 3}, {PUZZLE_HUGER, 3, .pegs = 3}, {PUZZLE_HANOI, 6, .pegs = 3}};
    static Names names;
    static Transcriber transcriber;
    names_default(&names);
    for (size_t i = 0; i < LENGTH_OF(games); i++) {
        const Board start = board_tower(games[i], 0);
        Buffer text = {0};
        const Telling telling = {&ASSIGNED_TEMPLATE, &names, i % 2, &start, .game = games[i]};
        template_write(&telling, PHRASE_START, &text, NULL);
        transcriber_start(&transcriber, &telling);
        transcriber_seek(&transcriber, &start, 1);
        transcriber_write_steps(&transcriber, &text, moves, model_recursion(games[i], moves));
        buffer_text(&text, "Done!\n");
        assert_paths_agree(&text, (Asked){games[i], .also_required = 1U << ASPECT_FORMAT}, i == 0 ? 16 : 200);
    }
}

TEST(sentences) {
    for (int i = 0; i < 4; i++) {
        const Game game = {PUZZLE_HANOI, i < 2 ? 12 : 5, .pegs = 3};
        const size_t count = model_recursion(game, moves);
        Buffer text = {0};
        for (size_t step = 0; step < count; step++) {
            if (i % 2 == 0) {
                buffer_printf(&text, "%zu) ", step + 1);
            }
            buffer_printf(&text, "Lift ring %u off %c onto %c%s", disk_number(game.puzzle, moves[step].disk),
                          'A' + moves[step].from, 'A' + moves[step].to, i == 1 ? "\r\n" : "\n");
        }
        assert_paths_agree(&text, (Asked){.game = i % 2 == 0 ? game : (Game){0}}, i < 2 ? 10 : 150);
    }
}

TEST(sentences_with_words_that_vary_at_an_end) {
    const Game game = {PUZZLE_HANOI, 9, .pegs = 3};
    const size_t count = model_recursion(game, moves);
    for (int i = 0; i < 4; i++) {
        const char first_peg = i < 2 ? 'A' : '1';
        Buffer text = {0};
        for (size_t step = 0; step < count; step++) {
            const unsigned disk = disk_number(game.puzzle, moves[step].disk);
            const char *colour = disk % 2 == 0 ? "blue" : "red";
            buffer_printf(&text, "Step %zu: Move %s disk %u from peg %c to peg %c, a %s one\n", step + 1,
                          i % 2 == 0 ? colour : "the", disk, first_peg + moves[step].from,
                          first_peg + moves[step].to, i % 2 == 0 ? "nice" : colour);
        }
        assert_paths_agree(&text, (Asked){.game = game}, 40);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traces),
        cmocka_unit_test(a_repeat_out_of_place_is_no_right_move),
        cmocka_unit_test(transcripts),
        cmocka_unit_test(sentences),
        cmocka_unit_test(sentences_with_words_that_vary_at_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
