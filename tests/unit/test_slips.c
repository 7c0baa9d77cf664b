/* Hanoi programs with one slip each, in every form that students write. Every cause that is named for one of
 * them must give that very output, and where a cause is named, so are the others that give it. */
#include <stdlib.h>

#include "huger/base/random.h"
#include "judging.h"
#include "testing.h"

typedef enum { THREE_PEGS_GIVEN, SPARE_WORKED_OUT, LOOP, STYLE_COUNT } Style;

typedef enum {
    NO_SLIP,
    ONE_LESS,
    ONE_MORE,
    OTHER_GOAL,
    BACKWARDS,
    SPARE_AS_TARGET,
    FIXED_MESSAGE,
    /* These are a recursion's. */
    PEGS_UNCHANGED,
    NO_FIRST_CALL,
    NO_SECOND_CALL,
    MOVE_FIRST,
    MOVE_LAST,
    MOVE_TWICE,
    FIRST_CALL_TO_TARGET,
    SECOND_CALL_TO_SOURCE,
    SECOND_CALL_FROM_SOURCE,
    SECOND_CALL_TWO_LESS,
    FIXED_SPARE,
    SPARE_AFTER_SOURCE,
    SPARE_FROM_SUM,
    /* These are a loop's. */
    SAME_WAY_ROUND,
    OTHER_WAY_ROUND,
    ONE_TURN_LESS,
    ONE_TURN_MORE,
    SLIP_COUNT
} Slip;

/* The words by which a report names each slip. */
static const char *const WORDS[SLIP_COUNT] = {
    [ONE_LESS] = "a solution for n - 1",
    [ONE_MORE] = "a solution for n + 1",
    [OTHER_GOAL] = "Check which peg your program takes for the goal",
    [BACKWARDS] = "prints its target peg as where the disk comes from, and its source peg as",
    [SPARE_AS_TARGET] = "prints its source peg as where the disk comes from, and its spare peg as",
    [FIXED_MESSAGE] = "has fixed names",
    [PEGS_UNCHANGED] = "pass their pegs on unchanged",
    [NO_FIRST_CALL] = "The first recursive call is missing",
    [NO_SECOND_CALL] = "The second recursive call is missing",
    [MOVE_FIRST] = "printed before the first recursive call",
    [MOVE_LAST] = "printed after the second recursive call",
    [MOVE_TWICE] = "The move of the largest disk is made twice",
    [FIRST_CALL_TO_TARGET] = "first recursive call moves its disks from the source peg to the target peg",
    [SECOND_CALL_TO_SOURCE] = "second recursive call moves its disks from the spare peg to the source peg",
    [SECOND_CALL_FROM_SOURCE] = "second recursive call moves its disks from the source peg to the target peg",
    [SECOND_CALL_TWO_LESS] = "The second recursive call is for n - 2",
    [FIXED_SPARE] = "Every call uses the same peg as its spare",
    [SPARE_AFTER_SOURCE] = "The spare peg is worked out wrongly",
    [SPARE_FROM_SUM] = "The spare peg is worked out wrongly",
    [SAME_WAY_ROUND] = "the wrong peg when the number of disks is even",
    [OTHER_WAY_ROUND] = "the wrong peg when the number of disks is odd",
    [ONE_TURN_LESS] = "right as far as it goes",
    [ONE_TURN_MORE] = "then more moves follow"};

enum { SIZE_COUNT = 3 };

typedef struct {
    Style style;
    bool stops_at_one; /* its base case is one disk, and not none */
    Slip slip;
} Program;

typedef struct {
    uint8_t sizes[SIZE_COUNT];
    bool names_disks;
} Task;

typedef struct {
    Program program;
    bool names_disks;
    Buffer out;
} Running;

static bool can_have(Program program) {
    if (program.style == LOOP) {
        return !program.stops_at_one && (program.slip <= BACKWARDS || program.slip >= SAME_WAY_ROUND);
    }
    return program.slip < (program.style == SPARE_WORKED_OUT ? SAME_WAY_ROUND : FIXED_SPARE);
}

static void print_move(Running *running, int disk, int from, int to) {
    const Slip slip = running->program.slip;
    int shown[] = {from, to};
    if (slip == BACKWARDS) {
        shown[0] = to, shown[1] = from;
    } else if (slip == SPARE_AS_TARGET) {
        shown[1] = 3 - from - to;
    } else if (slip == FIXED_MESSAGE) {
        shown[0] = 0, shown[1] = 2;
    }
    buffer_printf(&running->out, running->names_disks ? "Move disk %d" : "Move", disk);
    buffer_printf(&running->out, " from %c to %c\n", 'A' + shown[0], 'A' + shown[1]);
}

static int spare_worked_out(Slip slip, int from, int to) {
    switch (slip) {
    case FIXED_SPARE:
        return 1;
    case SPARE_AFTER_SOURCE:
        return (from + 1) % 3;
    case SPARE_FROM_SUM:
        return (from + to) % 3;
    default:
        return 3 - from - to;
    }
}

static void recurse(Running *running, int n, int from, int to, int spare) {
    const Slip slip = running->program.slip;
    if (n <= running->program.stops_at_one) {
        if (running->program.stops_at_one) {
            print_move(running, 1, from, to);
        }
        return;
    }
    if (running->program.style == SPARE_WORKED_OUT) {
        spare = spare_worked_out(slip, from, to);
    }
    if (slip == MOVE_FIRST) {
        print_move(running, n, from, to);
    }
    if (slip == PEGS_UNCHANGED || slip == FIRST_CALL_TO_TARGET) {
        recurse(running, n - 1, from, to, spare);
    } else if (slip != NO_FIRST_CALL) {
        recurse(running, n - 1, from, spare, to);
    }
    for (int i = 0; slip != MOVE_FIRST && slip != MOVE_LAST && i <= (slip == MOVE_TWICE); i++) {
        print_move(running, n, from, to);
    }
    if (slip == PEGS_UNCHANGED || slip == SECOND_CALL_FROM_SOURCE) {
        recurse(running, n - 1, from, to, spare);
    } else if (slip == SECOND_CALL_TO_SOURCE) {
        recurse(running, n - 1, spare, from, to);
    } else if (slip != NO_SECOND_CALL) {
        recurse(running, slip == SECOND_CALL_TWO_LESS ? n - 2 : n - 1, spare, to, from);
    }
    if (slip == MOVE_LAST) {
        print_move(running, n, from, to);
    }
}

/* The binary solution, which ends on peg 2 for an odd n unless pegs 1 and 2 are exchanged. */
static void loop(Running *running, int n, int goal) {
    const Slip slip = running->program.slip;
    bool exchanges = (n % 2 == 0) == (goal == 2);
    if (slip == SAME_WAY_ROUND || slip == OTHER_WAY_ROUND) {
        exchanges = slip == OTHER_WAY_ROUND;
    }
    const int pegs[] = {0, exchanges ? 2 : 1, exchanges ? 1 : 2};
    const int turns = (1 << n) - 1 - (slip == ONE_TURN_LESS) + (slip == ONE_TURN_MORE);
    for (int turn = 1; turn <= turns; turn++) {
        print_move(running, __builtin_ctz((unsigned)turn) + 1, pegs[(turn & (turn - 1)) % 3],
                   pegs[((turn | (turn - 1)) + 1) % 3]);
    }
}

/* Each size's output ends in an empty line. */
static char *output_of(Program program, Task task) {
    Running running = {program, task.names_disks, {0}};
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        const int n = task.sizes[i] + (program.slip == ONE_MORE) - (program.slip == ONE_LESS);
        const int goal = program.slip == OTHER_GOAL ? 1 : 2;
        if (program.style == LOOP) {
            loop(&running, n, goal);
        } else {
            recurse(&running, n, 0, goal, 3 - goal);
        }
        buffer_char(&running.out, '\n');
    }
    return buffer_take(&running.out);
}

static Program program_number(int number) {
    return (Program){(Style)(number % STYLE_COUNT), number / STYLE_COUNT % 2,
                     (Slip)(number / STYLE_COUNT / 2)};
}

enum { PROGRAMS = STYLE_COUNT * 2 * SLIP_COUNT };

/* A bit for each slip with which some program makes the same moves. */
static uint32_t slips_that_give(Program original, Task task) {
    task.names_disks = false;
    char *wanted = output_of(original, task);
    uint32_t slips = 0;
    for (int number = 0; number < PROGRAMS; number++) {
        const Program program = program_number(number);
        if (can_have(program)) {
            char *output = output_of(program, task);
            slips |= (uint32_t)(strcmp(output, wanted) == 0) << program.slip;
            free(output);
        }
    }
    free(wanted);
    return slips;
}

static bool has_words_of_any(const char *words, uint32_t slips) {
    for (Slip slip = ONE_LESS; slip < SLIP_COUNT; slip++) {
        if ((slips >> slip & 1) != 0 && strcmp(WORDS[slip], words) == 0) {
            return true;
        }
    }
    return false;
}

/* What is wrong with the causes that were named, or NULL. */
static const char *objection_to(const Verdict *verdict, uint32_t true_slips) {
    if (verdict->cause_count != 1 || verdict->causes->fault->hint == NULL) {
        return "there is not just one cause, with a hint";
    }
    const char *hint = verdict->causes->fault->hint;
    size_t alternatives = 0;
    for (Slip slip = ONE_LESS; slip < SLIP_COUNT; slip++) {
        const bool is_named = strstr(hint, WORDS[slip]) != NULL;
        if (is_named != has_words_of_any(WORDS[slip], true_slips)) {
            return is_named ? "a slip is named that gives other moves"
                            : "a slip that gives them is not named";
        }
        alternatives += is_named;
    }
    const size_t listed = 1U + (strstr(hint, "(2)") != NULL) + (strstr(hint, "(3)") != NULL);
    return listed > alternatives ? "a slip is named that this test does not know" : NULL;
}

static bool is_told_truly(Program program, Task task) {
    char *output = output_of(program, task);
    Span parts[SIZE_COUNT];
    const char *start = output;
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        parts[i] = span_between(start, strstr(start, "\n\n") + 2);
        start = span_end(parts[i]);
    }
    Verdict verdict =
        judge_parts(parts, task.sizes, SIZE_COUNT, (Asked){{PUZZLE_HANOI, 1, .pegs = 3}, .waived = 0});
    const char *objection = verdict.ok ? NULL : "right work fails";
    if (program.slip != NO_SLIP) {
        objection = objection_to(&verdict, slips_that_give(program, task));
    }
    if (objection != NULL) {
        print_message("slip %d in form %d (base %d), sizes %u %u %u: %s\n", program.slip, program.style,
                      program.stops_at_one, task.sizes[0], task.sizes[1], task.sizes[2], objection);
        for (size_t i = 0; i < verdict.cause_count; i++) {
            print_message("  %s: %s\n", verdict.causes[i].fault->message, verdict.causes[i].fault->hint);
        }
    }
    verdict_free(&verdict);
    free(output);
    return objection == NULL;
}

TEST(the_causes_named_are_just_those_that_give_the_output) {
    Random random = {36};
    size_t wrong = 0;
    for (int round = 0; round < 6; round++) {
        for (int number = 0; number < PROGRAMS; number++) {
            /* There is an even size and an odd one, and the last is large enough to tell the slips apart. */
            const uint8_t first = (uint8_t)(2 + random_below(&random, 2));
            const Task task = {{first, (uint8_t)(first + 1), (uint8_t)(5 + random_below(&random, 5))},
                               .names_disks = random_below(&random, 2) == 0};
            wrong += can_have(program_number(number)) && !is_told_truly(program_number(number), task);
        }
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_causes_named_are_just_those_that_give_the_output)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
