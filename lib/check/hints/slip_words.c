#include "slip_words.h"

static const char *const ROLES[] = {"source", "target", "spare"};
static const char *const HUGER_PEGS[] = {"a", "b", "c"};
static const char *const HUGER_PROCEDURES[ACTION_COUNT] = {
    [DO_SOLVE_HUGER] = "SolveHuger", [DO_MOVE_PAIRS] = "MoveStackOfPairs"};

static const char LEFT_OUT[] = "a statement left out";
static const char ONE_TOO_MANY[] = "a statement too many";
static const char OUT_OF_ORDER[] = "statements out of order";
static const char WRONG_CALL[] = "a wrong call";

static const char *describe_message(Buffer *out, const uint8_t printed[2]) {
    buffer_printf(
        out,
        "Each move prints its %s peg as where the disk comes from, and its %s peg as where the disk "
        "goes. It should print the source peg, and then the target peg.",
        ROLES[printed[0]], ROLES[printed[1]]);
    if (printed[0] == printed[1]) {
        return "one peg printed twice";
    }
    return printed[0] == PEG_C || printed[1] == PEG_C ? "the spare peg printed" : "source and target swapped";
}

static const char *describe_same_pegs(Buffer *out) {
    buffer_text(out,
                "Every call prints the same pegs as the first call. Either the recursive calls pass their "
                "pegs on unchanged, or the line that prints a move has fixed names in place of the "
                "call's own pegs.");
    return "the same pegs in every call";
}

static const char *describe_tower_pegs(Buffer *out, Statement right, Statement wrong) {
    const bool is_move = right.action == DO_MOVE;
    const bool has_right_ends = wrong.pegs[0] == right.pegs[0] && wrong.pegs[1] == right.pegs[1];
    if (has_right_ends) {
        buffer_printf(out, "is given the %s peg as its spare. It should be given the %s peg.",
                      ROLES[wrong.pegs[2]], ROLES[right.pegs[2]]);
    } else {
        buffer_printf(out, "%s from the %s peg to the %s peg", is_move ? "goes" : "moves its disks",
                      ROLES[wrong.pegs[0]], ROLES[wrong.pegs[1]]);
        if (statement_has_odd_spare(wrong)) {
            buffer_printf(out, ", with the %s peg as its spare", ROLES[wrong.pegs[2]]);
        }
        buffer_printf(out, ". It should go from the %s peg to the %s peg.", ROLES[right.pegs[0]],
                      ROLES[right.pegs[1]]);
    }
    return is_move ? "wrong pegs in a move" : "wrong pegs in a recursive call";
}

static const char *describe_tower_change(Buffer *out, Statement right, Change change) {
    static const char *const STEPS[] = {"The first recursive call ", "The move of the largest disk ",
                                        "The second recursive call "};
    if (change.kind == CHANGE_ORDER) {
        buffer_printf(out, "The move is printed %s recursive call. It belongs between the two calls.",
                      change.at == 0 ? "before the first" : "after the second");
        return OUT_OF_ORDER;
    }
    buffer_text(out, change.branch == BASE_CASE ? "The move in the base case " : STEPS[change.at]);
    switch (change.kind) {
    case CHANGE_OMIT:
        buffer_text(out, "is missing or is never reached.");
        return LEFT_OUT;
    case CHANGE_REPEAT:
        buffer_text(out, "is made twice. Once is enough.");
        return ONE_TOO_MANY;
    case CHANGE_SIZE:
        buffer_text(out, "is for n - 2 disks. It should be for n - 1.");
        return WRONG_CALL;
    default:
        return describe_tower_pegs(out, right, change.instead);
    }
}

static void add_huger_statement(Buffer *out, Statement statement) {
    const uint8_t *pegs = statement.pegs;
    if (statement.action == DO_MOVE) {
        buffer_printf(out, "\"move a disk from %s to %s\"", HUGER_PEGS[pegs[0]], HUGER_PEGS[pegs[1]]);
    } else {
        buffer_printf(out, "%s(n - %u, %s, %s, %s)", HUGER_PROCEDURES[statement.action], statement.less,
                      HUGER_PEGS[pegs[0]], HUGER_PEGS[pegs[1]], HUGER_PEGS[pegs[2]]);
    }
}

static bool are_twins(const Statement *a, const Statement *b) {
    return a->action == b->action && memcmp(a->pegs, b->pegs, sizeof a->pegs) == 0;
}

static bool exchanges_two_pegs(Statement right, Statement wrong) {
    size_t changed = 0;
    uint32_t right_pegs = 0;
    uint32_t wrong_pegs = 0;
    for (size_t i = 0; i < (right.action == DO_MOVE ? 2U : 3U); i++) {
        changed += wrong.pegs[i] != right.pegs[i];
        right_pegs |= 1U << right.pegs[i];
        wrong_pegs |= 1U << wrong.pegs[i];
    }
    return changed == 2 && right_pegs == wrong_pegs;
}

/* The assignment gives Huger's procedures, so a slip is told in their terms. */
static const char *describe_huger_change(Buffer *out, const Branch *branch, Change change) {
    const Statement *right = &branch->statements[change.at];
    /* Of two equal steps in a row, nothing shows which one is missing or repeated. */
    const bool changes_count = change.kind == CHANGE_OMIT || change.kind == CHANGE_REPEAT;
    if (changes_count && change.at > 0 && are_twins(right - 1, right)) {
        right--;
    }
    const size_t number = (size_t)(right - branch->statements) + 1;
    const bool has_twin = number < branch->count && are_twins(right, right + 1);
    buffer_printf(out, "In the %s case of %s, step %zu should be ",
                  change.branch == BASE_CASE ? "base" : "recursive", HUGER_PROCEDURES[change.procedure],
                  number);
    add_huger_statement(out, *right);
    switch (change.kind) {
    case CHANGE_OMIT:
        buffer_text(out, has_twin ? ", twice, but it is done only once." : ", but it is left out.");
        return LEFT_OUT;
    case CHANGE_REPEAT:
        buffer_text(out, ", but it is done once too often.");
        return ONE_TOO_MANY;
    case CHANGE_ORDER:
        buffer_text(out, ", but the next step is done before it.");
        return OUT_OF_ORDER;
    default:
        break;
    }
    buffer_text(out, ", but it is ");
    add_huger_statement(out, change.instead);
    buffer_char(out, '.');
    if (change.kind != CHANGE_PEGS) {
        return WRONG_CALL;
    }
    return exchanges_two_pegs(*right, change.instead) ? "arguments exchanged" : "a wrong argument";
}

const char *describe_change(Buffer *out, const Program *program, Change change) {
    const Procedure *procedure = &program->procedures[change.procedure];
    const Branch *branch = &procedure->branches[change.branch];
    if (change.kind == CHANGE_MESSAGE) {
        return describe_message(out, change.instead.pegs);
    }
    if (change.kind == CHANGE_SAME_PEGS) {
        return describe_same_pegs(out);
    }
    if (change.kind == CHANGE_BASE) {
        buffer_printf(out, "%s takes its base case when n < %d. It should take it when n < %d.",
                      program->puzzle == PUZZLE_HUGER ? HUGER_PROCEDURES[change.procedure] : "The recursion",
                      change.base_below, procedure->base_below);
        return "the wrong base case";
    }
    if (program->puzzle == PUZZLE_HUGER) {
        return describe_huger_change(out, branch, change);
    }
    return describe_tower_change(out, branch->statements[change.at], change);
}

const char *describe_spare_slip(Buffer *out, SpareSlip slip) {
    if (slip == SPARE_IS_FIXED) {
        buffer_text(out,
                    "Every call uses the same peg as its spare, even where that peg is the call's source or "
                    "target. A call's spare must be the one peg that is neither of those.");
        return "a fixed spare peg";
    }
    buffer_text(out,
                "The spare peg is worked out wrongly. It must be the one peg that is neither the source nor "
                "the target. With pegs 1, 2 and 3 that is 6 - source - target, and with pegs 0, 1 and 2 it "
                "is 3 - source - target.");
    return "a wrong formula for the spare peg";
}
