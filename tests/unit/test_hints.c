/* A student's program with one slip, at sizes 1 to 10 in both puzzles. No other cause may be named for it. */
#include <stdlib.h>

#include "huger/base/random.h"
#include "judging.h"
#include "testing.h"

typedef enum {
    FIXED_PEGS,
    BACKWARDS,
    HELPER_PRINTED,
    ONE_LESS,
    ONE_MORE,
    OTHER_GOAL,
    LAST_CALL_LEFT_OUT,
    CALL_ARGUMENTS_EXCHANGED,
    GOES_ON,
    CUT_OFF,
    NEVER_SOLVES,
    OTHER_END,
    CALL_AS_DISK,
    STEP_AS_DISK,
    PEG_AS_DISK,
    SIZE_AS_DISK,
    TOP_FIRST,
    NO_POP,
    NO_PUSH,
    STALE,
    NO_STATES,
    OTHER_START,
    COLOURS_SWAPPED,
    CLASSIC_RECURSION,
    ONE_DISK_MISNAMED,
    ONE_DISK_MISPLACED,
    BUG_COUNT
} Bug;

#define SOMETHING_ELSE "wrong thing printed as the disk"

/* The last two strike once, at random, so no slip explains them. */
static const char *const CAUSES[BUG_COUNT] = {"the same pegs in every call",
                                              "source and target swapped",
                                              "the spare peg printed",
                                              "solves n - 1",
                                              "solves n + 1",
                                              "another goal peg",
                                              "a statement left out",
                                              "arguments exchanged",
                                              "moves after the goal",
                                              "output cut off",
                                              "no move is made",
                                              "disks numbered from the other end",
                                              SOMETHING_ELSE,
                                              SOMETHING_ELSE,
                                              SOMETHING_ELSE,
                                              SOMETHING_ELSE,
                                              "states printed top first",
                                              "a disk stays on its old peg",
                                              "a disk never arrives",
                                              "state printed before the move",
                                              "a state is not printed",
                                              "another start peg",
                                              "colours swapped",
                                              "classic recursion used for pairs"};

/* Below this, two slips can print the very same. */
enum { LEAST_TELLING_SIZE = 3, LARGEST_SIZE = 10, ROOM = 2 * LARGEST_SIZE + 3 };

typedef struct {
    Bug bug;
    bool is_huger;
    int size;
    int strike; /* the step at which a bug of the middle of the game shows */
    int step;
    int heights[3];
    int pegs[3][ROOM]; /* each disk's place in the tower, from 0 at the bottom */
    Buffer out;
} Student;

static int disk_count(const Student *student) {
    return student->size * (1 + student->is_huger);
}

static void print_disk(Student *student, int disk) {
    const int rank = student->is_huger ? disk / 2 : disk;
    const int number = student->is_huger != (student->bug == OTHER_END) ? rank + 1 : student->size - rank;
    if (student->is_huger && (disk % 2 == 0) != (student->bug == COLOURS_SWAPPED)) {
        buffer_char(&student->out, (char)('A' + number - 1));
    } else {
        buffer_printf(&student->out, "%d", number);
    }
}

/* Slips in the moves are shown without states, as there is no telling what such a program's would be. */
static void print_state(Student student, Buffer *out) {
    const bool prints = student.bug > CALL_ARGUMENTS_EXCHANGED && student.bug != CLASSIC_RECURSION &&
                        student.bug != OTHER_START;
    for (int peg = 0; peg < 3 && prints; peg++) {
        buffer_printf(&student.out, "%d:", peg);
        for (int i = 0; i < student.heights[peg]; i++) {
            buffer_text(&student.out, student.is_huger || i == 0 ? "" : " ");
            print_disk(&student,
                       student.pegs[peg][student.bug == TOP_FIRST ? student.heights[peg] - 1 - i : i]);
        }
        buffer_char(&student.out, '\n');
    }
    *out = student.out;
}

static void print_move(Student *student, int n, int disk, const int pegs[3], const int roles[2]) {
    const Bug bug = student->bug;
    const int first_call[] = {0, student->is_huger ? 1 : 2, student->is_huger ? 2 : 1};
    const int *named = bug == FIXED_PEGS ? first_call : pegs;
    const int from = named[roles[bug == BACKWARDS]];
    const int to = named[bug == HELPER_PRINTED ? 3 - roles[0] - roles[1] : roles[bug != BACKWARDS]];
    buffer_printf(&student->out, "Step %d: Move disk ", student->step);
    if (bug >= CALL_AS_DISK && bug <= SIZE_AS_DISK) {
        buffer_printf(&student->out, "%d",
                      (const int[]){n, student->step, from, student->size}[bug - CALL_AS_DISK]);
    } else {
        const bool errs = bug == ONE_DISK_MISNAMED && student->step == student->strike;
        print_disk(student, errs ? (disk + 1 + student->step % 2) % disk_count(student) : disk);
    }
    buffer_printf(&student->out, " from peg %d to peg %d.\n", from, to);
}

static void move(Student *student, int n, const int pegs[3], int source, int target) {
    const Bug bug = student->bug;
    const int from = pegs[source];
    const int to = pegs[target];
    if (bug == CUT_OFF && student->step == student->strike) {
        return;
    }
    const Student before = *student;
    const int disk = student->heights[from] > 0 ? student->pegs[from][--student->heights[from]] : 0;
    student->pegs[to][student->heights[to]] = disk;
    student->heights[to] += student->heights[to] + 1 < ROOM;
    student->step++;
    print_move(student, n, disk, pegs, (const int[]){source, target});
    const bool strikes = student->step >= student->strike;
    Student shown = bug == STALE && student->step == student->strike ? before : *student;
    shown.out = student->out;
    shown.heights[from] += bug == NO_POP && strikes;
    shown.heights[to] -= bug == NO_PUSH && strikes;
    if (bug == ONE_DISK_MISPLACED && student->step == student->strike) {
        shown.heights[to]--;
        shown.pegs[3 - from - to][shown.heights[3 - from - to]++] = disk;
    }
    if (bug != NO_STATES || !strikes) {
        print_state(shown, &student->out);
    }
}

static void solve_tower(Student *student, int n, int a, int b, int c) {
    if (n > 0) {
        solve_tower(student, n - 1, a, c, b);
        move(student, n, (const int[]){a, b, c}, 0, 1);
        const bool exchanged = student->bug == CALL_ARGUMENTS_EXCHANGED;
        solve_tower(student, student->bug == LAST_CALL_LEFT_OUT ? 0 : n - 1, c, exchanged ? a : b,
                    exchanged ? b : a);
    }
}

static void move_pairs(Student *student, int n, int a, int b, int c) {
    const int pegs[] = {a, b, c};
    if (n == 1) {
        move(student, n, pegs, 0, 2);
        move(student, n, pegs, 0, 1);
        move(student, n, pegs, 2, 1);
        return;
    }
    move_pairs(student, n - 1, a, b, c);
    move(student, n, pegs, 0, 2);
    move(student, n, pegs, 0, 2);
    move_pairs(student, n - 1, b, a, c);
    move(student, n, pegs, 2, 1);
    move(student, n, pegs, 2, 1);
    move_pairs(student, n - 1, a, b, c);
}

static void solve_huger(Student *student, int n, int a, int b, int c) {
    const int pegs[] = {a, b, c};
    if (n == 1) {
        move(student, n, pegs, 0, 2);
        move(student, n, pegs, 0, 1);
    } else if (n > 1) {
        move_pairs(student, n - 1, a, b, c);
        move(student, n, pegs, 0, 2);
        move(student, n, pegs, 0, 2);
        move_pairs(student, n - 1, b, a, c);
        move(student, n, pegs, 2, 1);
        const bool exchanged = student->bug == CALL_ARGUMENTS_EXCHANGED;
        solve_huger(student, student->bug == LAST_CALL_LEFT_OUT ? 0 : n - 1, a, exchanged ? c : b,
                    exchanged ? b : c);
    }
}

static void run_program(Student *student) {
    const Bug bug = student->bug;
    const int start = bug == OTHER_START;
    student->size += (bug == ONE_MORE) - (bug == ONE_LESS);
    for (int disk = 0; disk < disk_count(student); disk++) {
        student->pegs[start][student->heights[start]++] = disk;
    }
    buffer_text(&student->out, "Starting at\n");
    print_state(*student, &student->out);
    const int n = bug == NEVER_SOLVES ? 0 : student->size;
    if (student->is_huger && bug != CLASSIC_RECURSION) {
        solve_huger(student, n, 0, 1, 2);
    } else {
        const int goal = bug == OTHER_GOAL || student->is_huger ? 1 : 2;
        solve_tower(student, student->is_huger && n < 5 ? 2 * n : n, start, goal, 3 - start - goal);
    }
    if (bug == GOES_ON) {
        move(student, 1, (const int[]){2, 0, 1}, 0, 1);
    }
    buffer_text(&student->out, bug == CUT_OFF ? "" : "Done!\n");
}

static bool applies(Bug bug, bool is_huger) {
    return is_huger ? bug != OTHER_GOAL && bug != OTHER_START
                    : bug != COLOURS_SWAPPED && bug != CLASSIC_RECURSION && bug != CALL_AS_DISK;
}

static size_t count_false_causes(Student student) {
    const Game game = {student.is_huger ? PUZZLE_HUGER : PUZZLE_HANOI, (uint8_t)student.size, .pegs = 3};
    const bool is_tower_call = student.bug == CALL_ARGUMENTS_EXCHANGED && !student.is_huger;
    const char *cause = is_tower_call ? "wrong pegs in a recursive call" : CAUSES[student.bug];
    run_program(&student);
    Verdict verdict = judge(buffer_span(&student.out),
                            (Asked){game, .also_required = game.size <= 4 ? 1U << ASPECT_ALGORITHM : 0});
    size_t wrong = 0;
    /* Several changes to the recursion may fit the moves that are remembered, and then none is named. */
    bool is_named =
        cause == NULL ||
        ((student.bug == LAST_CALL_LEFT_OUT || student.bug == CALL_ARGUMENTS_EXCHANGED) && game.size != 4);
    for (size_t i = 0; i < verdict.cause_count; i++) {
        const char *named = verdict.causes[i].fault->mistake;
        /* test_slips.c checks which slips are listed where several fit. */
        const bool lists_several = named != NULL && strcmp(named, "a slip in the recursion") == 0 &&
                                   student.bug <= CALL_ARGUMENTS_EXCHANGED;
        const bool is_true = lists_several || (named != NULL && cause != NULL && strcmp(named, cause) == 0);
        is_named |= is_true;
        /* Where the output is this short, it is enough that nothing is said of what is not printed wrongly.
         */
        if (named != NULL && !is_true &&
            (game.size >= LEAST_TELLING_SIZE ||
             (student.bug > NEVER_SOLVES && student.bug < OTHER_START && verdict.causes[i].fault->is_slip))) {
            print_message("bug %d, %s %u: \"%s\"\n", student.bug, PUZZLE_NAMES[game.puzzle], game.size,
                          named);
            wrong++;
        }
    }
    if (game.size >= LEAST_TELLING_SIZE && (!is_named || verdict.ok)) {
        print_message("bug %d, %s %u: not named\n", student.bug, PUZZLE_NAMES[game.puzzle], game.size);
        wrong++;
    }
    verdict_free(&verdict);
    buffer_free(&student.out);
    return wrong;
}

TEST(each_slip_gets_its_own_cause_and_no_other) {
    Random random = {28};
    size_t wrong = 0;
    for (Bug bug = FIXED_PEGS; bug < BUG_COUNT; bug++) {
        for (int size = 1; size <= LARGEST_SIZE; size++) {
            for (int is_huger = 0; is_huger <= 1; is_huger++) {
                const int strike = 2 + (int)random_below(&random, (1U << size) - (size > 1 ? 3 : 1));
                wrong += applies(bug, is_huger)
                             ? count_false_causes((Student){bug, is_huger, size, .strike = strike})
                             : 0;
            }
        }
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_slip_gets_its_own_cause_and_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
