/* Invented templates. What one writes must pass it, teach it, and be understood with no config; and a bug in
 * its states must not pass. HUGER_TEMPLATES sets how many are tried. */
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/replay/sample.h"
#include "judging.h"
#include "model.h"
#include "testing.h"

#define PICK(random, array) ((array)[random_below(random, LENGTH_OF(array))])

typedef enum { NO_POP, NO_PUSH, FROZEN, LOST_ONCE, STALE_ONCE, MISPLACED_ONCE, SWAPPED_ONCE, NO_BUG } Bug;

typedef struct {
    Template template;
    Names names;
} Course;

static void set(Template *template, Phrase phrase, const char *first, const char *second) {
    stpcpy(stpcpy(template->phrases[phrase], first), second);
    template->given |= 1U << phrase;
}

static void invent(Random *random, Course *course) {
    static const char *const PEGS[][3] = {{"A", "B", "C"}, {"A", "B", "C"}, {"X", "Y", "Z"},
                                          {"1", "2", "3"}, {"0", "1", "2"}, {"left", "middle", "right"}};
    static const char *const MOVES[] = {
        "Move disk {disk} from {from} to {to}\n",
        "Carry {disk}: {from} to {to}\n",
        "{step}. {from} -> {to}\n",
        "[{step:3}] ring {disk} goes from post {from} onto post {to}!\n",
        "--- turn {step} ---\nFrom {from} to {to}\n",
        "\nStep {step} of {moves}: take {disk} off {from}, put it onto {to}.\n"};
    static const char *const STATES[] = {"{state}\n", "{state}\n", "{state}\n\n", "Now:\n{state}\n",
                                         "{state}\n-----\n"};
    static const char *const STARTS[] = {"", "Start\n", "Tower of Hanoi with {n} disks\n", "** {{Lab}} **\n"};
    static const char *const ENDS[] = {"", "Done.\n", "Total moves: {moves}\n",
                                       "\n{n} disks took {moves} moves\n"};
    static const char *const LABELS[] = {
        "{peg}: {disks}",       "Tower {peg} contains {disks}",     "{peg} = [{disks}]", "{peg}) {disks:-18}",
        "<{peg}|{disks}>",      "On needle {peg} we have {disks}.", "({disks}) @{peg}",  "{{{disks}}}",
        "rod {peg:-7}~ {disks}"};
    static const char *const DISKS[][2] = {{"{disk}", " "},    {"{disk}", ", "}, {"({disk})", ""},
                                           {" -> {disk}", ""}, {"R{disk}", " "}, {"{disk}", " and "},
                                           {"{disk} ", ""},    {"{disk}", "-"},  {"d{disk}", "+"}};
    static const char *const EMPTIES[] = {"", "", "_", "nothing", "(empty)", "..."};
    static const char *const BETWEEN[] = {"\n", "\n", " / ", "; ", "   "};
    Template *template = &course->template;
    *template = ASSIGNED_TEMPLATE;
    names_default(&course->names);
    const char *const *pegs = PICK(random, PEGS);
    for (size_t peg = 0; peg < 3; peg++) {
        course->names.pegs[peg] = name_of(span_of(pegs[peg]));
    }
    const char *state = PICK(random, STATES);
    const char *const *disk = PICK(random, DISKS);
    set(template, PHRASE_START, PICK(random, STARTS), random_below(random, 5) > 0 ? state : "");
    set(template, PHRASE_MOVE, PICK(random, MOVES), state);
    set(template, PHRASE_END, PICK(random, ENDS), "");
    set(template, PHRASE_PEG, PICK(random, LABELS), "");
    set(template, PHRASE_DISK, disk[0], "");
    set(template, PHRASE_BETWEEN_DISKS, disk[1], "");
    set(template, PHRASE_EMPTY, PICK(random, EMPTIES), "");
    set(template, PHRASE_BETWEEN_PEGS, PICK(random, BETWEEN), "");
    template->top_first = random_below(random, 4) == 0;
}

/* What a program with this bug shows after a move. The bugs that strike once do so after the largest disk's.
 */
static Board shown_after(Board *shown, const Board *before, Move move, Bug bug, bool is_middle) {
    if (bug != FROZEN && bug != NO_POP && board_top(shown, move.from) == move.disk) {
        board_pop(shown, move.from);
    }
    if (bug != FROZEN && bug != NO_PUSH) {
        board_push(shown, move.to, move.disk);
    }
    Board board = is_middle && bug == STALE_ONCE ? *before : *shown;
    if (is_middle && (bug == LOST_ONCE || bug == MISPLACED_ONCE || bug == SWAPPED_ONCE)) {
        const Disk top = board_pop(&board, 1);
        const Disk below = bug == SWAPPED_ONCE ? board_pop(&board, 1) : DISK_NONE;
        if (bug != LOST_ONCE) {
            board_push(&board, bug == SWAPPED_ONCE, top);
        }
        if (bug == SWAPPED_ONCE) {
            board_push(&board, 1, below);
        }
    }
    return board;
}

static void write_game(Buffer *out, const Template *template, const Names *names, uint8_t size, Bug bug) {
    const Game game = {PUZZLE_HANOI, size, .pegs = 3};
    Move moves[1 << 8];
    Board shown = board_tower(game, 0);
    Board board = shown;
    Telling telling = {template, names, 0, &board, game, .moves = model_recursion(game, moves)};
    out->size = 0;
    template_write(&telling, PHRASE_START, out, NULL);
    while (telling.step < telling.moves) {
        const Board before = shown;
        telling.move = moves[telling.step++];
        board = shown_after(&shown, &before, telling.move, bug, telling.step == telling.moves / 2 + 1);
        template_write(&telling, PHRASE_MOVE, out, NULL);
    }
    template_write(&telling, PHRASE_END, out, NULL);
}

static size_t case_count(void) {
    const char *asked = getenv("HUGER_TEMPLATES");
    return asked != NULL ? strtoul(asked, NULL, 10) : 600;
}

TEST(what_a_template_writes_passes_it_strictly) {
    static Course course;
    Buffer text = {0};
    for (uint64_t seed = 0; seed < case_count(); seed++) {
        Random random = {seed};
        invent(&random, &course);
        const Game game = {PUZZLE_HANOI, (uint8_t)(1 + seed % 7), .pegs = 3};
        const Asked asked = {game, 1U << ASPECT_ALGORITHM | 1U << ASPECT_FORMAT, .template = &course.template,
                             .names = &course.names};
        write_game(&text, &course.template, &course.names, game.size, NO_BUG);
        for (size_t spoiled = 0; spoiled < 2; spoiled++) {
            char *got = judge_briefly(buffer_span(&text), asked);
            if ((strcmp(got, "ok") == 0) == spoiled) {
                fail_msg("seed %zu gets %s:\n%.600s", (size_t)seed, got, buffer_string(&text));
            }
            free(got);
            text.data[random_below(&random, (uint32_t)text.size)] ^= 0x40;
        }
    }
    buffer_free(&text);
}

TEST(a_sample_teaches_another_size_to_the_byte) {
    static Course course;
    static Learned learned;
    static Names usual;
    names_default(&usual);
    const ReplayOptions options = {.read = {.names = &usual}, .max_disks = MAX_DISKS};
    Source *source = source_new((SourceHooks){0});
    Buffer texts[3] = {{0}};
    size_t misses = 0;
    for (uint64_t seed = 0; seed < case_count(); seed++) {
        Random random = {seed};
        invent(&random, &course);
        write_game(&texts[0], &course.template, &course.names, 4, NO_BUG);
        source_open_memory(source, buffer_span(&texts[0]));
        uint64_t line = 0;
        texts[2].size = 0;
        if (sample_learn(source, &options, &learned, &line, &texts[2])) {
            write_game(&texts[2], &learned.template, &learned.names, seed % 2 == 0 ? 2 : 3, NO_BUG);
        }
        write_game(&texts[1], &course.template, &course.names, seed % 2 == 0 ? 2 : 3, NO_BUG);
        if (!span_equal(buffer_span(&texts[1]), buffer_span(&texts[2]))) {
            print_message("seed %zu, line %zu:\n%.200s\n--\n%.200s\n", (size_t)seed, (size_t)line,
                          buffer_string(&texts[1]), buffer_string(&texts[2]));
            misses++;
        }
    }
    assert_int_equal(misses, 0);
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        buffer_free(&texts[i]);
    }
    source_free(source);
}

TEST(with_no_config_right_states_pass_and_buggy_ones_do_not) {
    static Course course;
    Outcomes outcomes = {0};
    Buffer text = {0};
    for (uint64_t seed = 0; seed < 2 * case_count(); seed++) {
        Random random = {seed / 2};
        invent(&random, &course);
        const Game game = {PUZZLE_HANOI, (uint8_t)(3 + random_below(&random, 3)), .pegs = 3};
        const Bug bug = seed % 2 == 0 ? NO_BUG : (Bug)random_below(&random, NO_BUG);
        write_game(&text, &course.template, &course.names, game.size, bug);
        outcomes_add(&outcomes, &text, (Asked){.game = game}, bug == NO_BUG, seed);
    }
    print_message("# of %zu each, %zu right and %zu buggy pass; %zu and %zu are unsure\n", case_count(),
                  outcomes.passed[true], outcomes.passed[false], outcomes.unsure[true],
                  outcomes.unsure[false]);
    assert_int_equal(outcomes.passed[false], 0);
    assert_true(100 * outcomes.passed[true] >= 99 * outcomes.tried[true]);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_template_writes_passes_it_strictly),
        cmocka_unit_test(a_sample_teaches_another_size_to_the_byte),
        cmocka_unit_test(with_no_config_right_states_pass_and_buggy_ones_do_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
