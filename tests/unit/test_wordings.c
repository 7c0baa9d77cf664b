/* Invented wordings, peg names and noise must not change a verdict. HUGER_WORDINGS sets how many are tried.
 */
#include <stdlib.h>

#include "judging.h"
#include "model.h"
#include "testing.h"

enum { MOST_MOVES = 64, WORDS = 16, WORD_BYTES = 48, USUAL_CASES = 2000 };

#define PICK(random, array) ((array)[random_below(random, LENGTH_OF(array))])

typedef struct {
    Random random;
    char words[WORDS][WORD_BYTES]; /* the last three may name the pegs */
    char pegs[3][WORD_BYTES];
    bool pegs_ordered;
    const char *shape;
    const char *base_shape; /* for the smallest disk's moves */
    const char *newline;
    bool coloured;
    bool debugs;
} MadeUpWording;

/* a to m are invented words; F, T, D and S are the fields. */
static const char *const SHAPES[] = {
    "a b D c F d T",
    "a b D c e F d e T.",
    "a F b T",
    "S. a D b F c T",
    "a S: b D, F -> T",
    "F -> T",
    "F --> T (a D)",
    "a(D, F, T)",
    "[S] a b F c T!",
    "D: F => T",
    "a D: F \u2192 T",
    "a D to T from F",
    "(F, T)",
    "F T",
    "D,F,T",
    "{\"a\": D, \"from\": \"F\", \"to\": \"T\"}",
    "a #D b 'F' c 'T'",
    "  a\tD\tF\tT",
    "a F b T c D d",
};

static bool chance(MadeUpWording *wording, uint32_t one_in) {
    return random_below(&wording->random, one_in) == 0;
}

static void invent_words(MadeUpWording *wording) {
    static const char *const SCRIPTS[][8] = {
        {"ka", "ri", "mon", "zu", "pel", "vo", "shi", "gra"},
        {"жа", "ри", "мон", "ку", "пел", "во", "ши", "гда"},
        {"κα", "ρι", "μον", "ζυ", "πελ", "θο", "ξι", "γρα"},
        {"éa", "rü", "møn", "łu", "pěl", "võ", "şi", "grå"},
        {"\xe9t", "r\xfc", "m\xf8n", "zu", "pel", "v\xf5", "shi", "gr\xe5"}};
    const char *const *syllables = PICK(&wording->random, SCRIPTS);
    const uint32_t shift = random_below(&wording->random, 64);
    for (uint32_t i = 0; i < WORDS; i++) {
        /* The first two syllables keep the words apart. */
        const uint32_t number = (shift + 3 * i) % 64;
        char *end = stpcpy(stpcpy(wording->words[i], syllables[number / 8]), syllables[number % 8]);
        stpcpy(end, chance(wording, 2) ? syllables[random_below(&wording->random, 8)] : "");
    }
}

static MadeUpWording invent(uint64_t seed) {
    static const char *const PEGS[][3] = {{"A", "B", "C"},
                                          {"a", "b", "c"},
                                          {"0", "1", "2"},
                                          {"1", "2", "3"},
                                          {"7", "8", "9"},
                                          {"X", "Y", "Z"},
                                          {"left", "middle", "right"}};
    MadeUpWording wording = {.random = {seed}};
    invent_words(&wording);
    wording.pegs_ordered = !chance(&wording, 4);
    const char *const *pegs = PICK(&wording.random, PEGS);
    for (size_t peg = 0; peg < 3; peg++) {
        stpcpy(wording.pegs[peg], wording.pegs_ordered ? pegs[peg] : wording.words[WORDS - 1 - peg]);
    }
    wording.shape = PICK(&wording.random, SHAPES);
    wording.base_shape =
        wording.shape == SHAPES[0] && chance(&wording, 2) ? "a f g D c F d T" : wording.shape;
    wording.newline = chance(&wording, 4) ? "\r\n" : chance(&wording, 6) ? "\n\n" : "\n";
    wording.coloured = chance(&wording, 8);
    wording.debugs = chance(&wording, 8);
    return wording;
}

static void print(Buffer *out, const MadeUpWording *wording, const char *shape, Move move, size_t step) {
    for (const char *at = shape; *at != '\0'; at++) {
        const bool alone = (at == shape || !is_letter(at[-1])) && !is_letter(at[1]);
        if (alone && *at >= 'a' && *at <= 'm') {
            buffer_text(out, wording->words[*at - 'a']);
        } else if (alone && (*at == 'F' || *at == 'T')) {
            buffer_printf(out, wording->coloured ? "\x1b[1;32m%s\x1b[0m" : "%s",
                          wording->pegs[*at == 'F' ? move.from : move.to]);
        } else if (alone && (*at == 'D' || *at == 'S')) {
            buffer_printf(out, "%zu", *at == 'S' ? step : disk_number(PUZZLE_HANOI, move.disk));
        } else {
            buffer_char(out, *at);
        }
    }
}

/* One move told apart from the rest, or none where `shape` is NULL. */
typedef struct {
    size_t at;
    const char *shape;
} Aside;

static void print_all(Buffer *out, MadeUpWording *wording, const Move *moves, size_t count, Aside aside) {
    static const char *const OPENINGS[] = {"",
                                           "",
                                           "\xef\xbb\xbf",
                                           "h i j\n=======\n",
                                           "h i j? ",
                                           "h i: \n\n",
                                           "Enter the number of disks: ",
                                           "Solving the puzzle, all disks from F to T\n",
                                           "## Answer\n",
                                           "Run on 2026-03-14 at 10:42:07\n"};
    static const char *const ENDINGS[] = {"",
                                          "",
                                          "k l!\n",
                                          "\n-----\nk\n",
                                          "total moves: S\n",
                                          "Finished in S moves.\n",
                                          "Elapsed: 0.012 s\n",
                                          "All disks are now on T.\n",
                                          "Process finished with exit code 0\n"};
    const Move whole = {hanoi_disk(1), 0, 2, 0};
    print(out, wording, PICK(&wording->random, OPENINGS), whole, 0);
    for (size_t i = 0; i < count; i++) {
        if (wording->debugs && i > 0 && chance(wording, 3)) {
            print(out, wording, "[m] l k\n", moves[i], 0);
        }
        const char *usual = moves[i].disk == hanoi_disk(1) ? wording->base_shape : wording->shape;
        print(out, wording, aside.shape != NULL && i == aside.at ? aside.shape : usual, moves[i], i + 1);
        buffer_text(out, wording->newline);
    }
    const uint32_t endings = aside.at == SIZE_MAX ? 4 : LENGTH_OF(ENDINGS); /* the rest make claims */
    print(out, wording, ENDINGS[random_below(&wording->random, endings)], whole, count);
}

/* Returns the new count. A third stay right. */
static size_t mutate(Move *moves, size_t count, Random *random) {
    Move *move = &moves[random_below(random, (uint32_t)count)];
    const size_t from_there = (size_t)(moves + count - move);
    switch (random_below(random, 9)) {
    case 0:
        memmove(move, move + 1, (from_there - 1) * sizeof *move);
        return count - 1;
    case 1:
        memmove(move + 1, move, from_there * sizeof *move);
        return count + 1;
    case 2:
        *move = (Move){move->disk, move->to, move->from, 0};
        return count;
    case 3:
        move->to = third_peg(move->from, move->to);
        return count;
    case 4:
        move->disk = hanoi_disk(disk_number(PUZZLE_HANOI, move->disk) % 3 + 1);
        return count;
    case 5:
        return count - 1 - random_below(random, 2);
    default:
        return count;
    }
}

static bool agrees_with_the_trace(uint64_t seed, size_t *passes) {
    MadeUpWording wording = invent(seed);
    const Game game = {PUZZLE_HANOI, (uint8_t)(3 + random_below(&wording.random, 3)), .pegs = 3};
    Move moves[MOST_MOVES];
    const size_t count = mutate(moves, model_recursion(game, moves), &wording.random);
    Buffer plain = {0};
    Buffer worded = {0};
    write_plain_trace(&plain, game, moves, count);
    print_all(&worded, &wording, moves, count, (Aside){SIZE_MAX, NULL});

    /* A trace always names its disks, and names with no order need --pegs to say where the goal is. */
    const char *const pegs[] = {wording.pegs[0], wording.pegs[1], wording.pegs[2]};
    const Aspects unsaid = strchr(wording.shape, 'D') == NULL ? 1U << ASPECT_DISKS : 0;
    char *expected = judge_briefly(buffer_span(&plain), (Asked){game, .waived = unsaid});
    char *got =
        judge_briefly(buffer_span(&worded), (Asked){game, .peg_names = wording.pegs_ordered ? NULL : pegs});
    const bool agrees = strcmp(expected, got) == 0;
    if (!agrees) {
        print_message("seed %zu, %u disks: expected %s, got %s\n%.500s\n", (size_t)seed, game.size, expected,
                      got, buffer_string(&worded));
    }
    *passes += strcmp(got, "ok") == 0;
    free(expected);
    free(got);
    buffer_free(&plain);
    buffer_free(&worded);
    return agrees;
}

static size_t case_count(void) {
    const char *asked = getenv("HUGER_WORDINGS");
    return asked != NULL ? strtoul(asked, NULL, 10) : USUAL_CASES;
}

/* Adds, changes or repeats a move, or leaves all as they are. Returns the new count. */
static size_t stray(Move *moves, size_t count, Aside *aside, Random *random) {
    /* Each has an arrow or a word for direction, without which numbered pegs are only numbers. */
    static const char *const SECOND_SHAPES[] = {"F -> T",
                                                "then from F to T",
                                                "Oops, move disk D from F to T",
                                                "m l D: F => T",
                                                "Now take the top disk of F and put it onto T.",
                                                "(disk D goes from peg F to peg T)",
                                                "T <- F",
                                                "k: from F to T, l",
                                                "* F \u2192 T"};
    const uint32_t kind = random_below(random, 6);
    const size_t at = random_below(random, (uint32_t)count + (kind == 0));
    if (kind > 2) {
        return count;
    }
    const uint8_t from = (uint8_t)random_below(random, 3);
    const Move other = {hanoi_disk(1 + random_below(random, 3)), from,
                        (uint8_t)((from + 1 + random_below(random, 2)) % 3), 0};
    memmove(moves + at + (kind != 1), moves + at, (count - at) * sizeof *moves);
    moves[at] = kind == 2 ? moves[at] : other;
    *aside = (Aside){at + (kind == 2 && random_below(random, 2)), PICK(random, SECOND_SHAPES)};
    return count + (kind != 1);
}

static bool solves(Game game, const Move *moves, size_t count, bool any_peg) {
    Model model = model_start(game);
    for (size_t i = 0; i < count; i++) {
        if (model_move(&model, moves[i].from, moves[i].to) != NULL) {
            return false;
        }
    }
    return model_is_solved(&model) || (any_peg && model.count[1] == game.size);
}

TEST(no_wrong_solution_passes_in_any_mix_of_wordings) {
    Outcomes outcomes = {0};
    for (uint64_t seed = 0; seed < case_count(); seed++) {
        MadeUpWording wording = invent(~seed);
        const Game game = {PUZZLE_HANOI, (uint8_t)(2 + random_below(&wording.random, 4)), .pegs = 3};
        Move moves[MOST_MOVES];
        Aside aside = {0};
        const size_t count = stray(moves, model_recursion(game, moves), &aside, &wording.random);
        const bool right = solves(game, moves, count, !wording.pegs_ordered);
        if (right && aside.shape != NULL) {
            continue; /* the stray move happens to be sound, though the disk that it names may not be */
        }
        Buffer text = {0};
        print_all(&text, &wording, moves, count, aside);
        outcomes_add(&outcomes, &text, (Asked){.game = game}, right, seed);
        buffer_free(&text);
    }
    /* A line in a wording of its own that cannot be played might be no move at all, so many of these are
     * doubts. */
    outcomes_assert(&outcomes, 40);
}

/* The seeds are fixed: about one invented wording in 5,000 is ambiguous, and gets another fault. */
TEST(a_wording_gets_the_verdict_and_step_of_its_trace) {
    size_t differing = 0;
    size_t passes = 0;
    for (uint64_t seed = 0; seed < USUAL_CASES; seed++) {
        differing += !agrees_with_the_trace(seed, &passes);
    }
    assert_int_equal(differing, 0);
    assert_in_range(passes, USUAL_CASES / 4, USUAL_CASES / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_wording_gets_the_verdict_and_step_of_its_trace),
                                       cmocka_unit_test(no_wrong_solution_passes_in_any_mix_of_wordings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
