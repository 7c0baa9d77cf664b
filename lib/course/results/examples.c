#include "examples.h"

#include <inttypes.h>

#include "huger/base/unicode.h"
#include "huger/render/web/page.h"

/* Two short texts, one under the other. */
typedef struct {
    const char *mistake; /* or a fault's code */
    const char *first_label;
    const char *first;
    const char *second_label;
    const char *second;
} TextPair;

#define WRONG_RIGHT(wrong, right) "Wrong", wrong, "Right", right

static const TextPair INVENTED[] = {
    {"does not compile", "Code", "total = total + 1)", "Result", "an error, and no program to run"},
    {"no source", "Handed in", "report.pdf", "Needed", "the program's source files"},
    {"no main", "Code", "a function that solves the puzzle", "Missing", "a main that calls it"},
    {"the function is missing",
     WRONG_RIGHT("a name of your own choice", "the name on the assignment, letter for letter")},
    {"out of time", WRONG_RIGHT("while n > 0:\n    move()", "while n > 0:\n    move()\n    n = n - 1")},
    {"too much output",
     WRONG_RIGHT("for ever:\n    read n\n    solve(n)", "while n can be read:\n    solve(n)")},
    {"endless output",
     WRONG_RIGHT("for ever:\n    read n\n    solve(n)", "while n can be read:\n    solve(n)")},
    {"only one size read", WRONG_RIGHT("read n\nsolve(n)", "while n can be read:\n    solve(n)")},
    {"moves printed to standard error", WRONG_RIGHT("print to standard error", "print to standard output")},
    {"no line end after each move", WRONG_RIGHT("A to BA to CB to C", "A to B\nA to C\nB to C")},
    {"a prompt", WRONG_RIGHT("How many disks? Starting at", "Starting at")},
    {"an extra line", WRONG_RIGHT("debug: n is 3\nStarting at", "Starting at")},
    {"program-failed",
     WRONG_RIGHT("solve(n):\n    solve(n - 1)", "solve(n):\n    if n is 0: return\n    solve(n - 1)")},
    {"tests-failed", "The program", "may print the right moves", "The tests",
     "check each function by itself"},
    {"extra-run", "Input", "1 2", "Games played", "1 2 2"},
    {"missing-run", "Input", "1 2 3", "Games played", "1 2"},
    {"wrong-size", "Input", "3", "Game played", "2 disks"},
    {"no-moves", WRONG_RIGHT("(no move)", "Move disk 1 from A to C")},
    {"missing-state", WRONG_RIGHT("move, move, board", "move, board, move, board")},
    {"wrong-count", "Moves made", "7", "Total printed", "8"},
    {"wrong-state", "The board", "A: 3 2 | B: | C: 1", "Printed", "A: 3 2 1 | B: | C:"},
    {"wrong-format", WRONG_RIGHT("move 1: 0 -> 2", "Step 1: Move disk 1 from peg 0 to peg 2.")},
    {"over-limit", "Needed", "7 moves", "Printed", "over a million"},
    {"not-algorithm", "The algorithm", "9 moves", "Printed", "11 moves"},
    {"not-optimal", "Needed", "7 moves", "Printed", "9 moves"},
    {"", WRONG_RIGHT("Move disk 1 from A", "Move disk 1 from A to C")},
};

static void write_pair(Buffer *out, const TextPair *pair) {
    buffer_printf(out, "<dl class=\"example\"><dt>%s", pair->first_label);
    page_add_element(out, "dd", "", span_of(pair->first));
    buffer_printf(out, "<dt>%s", pair->second_label);
    page_add_element(out, "dd", "", span_of(pair->second));
    buffer_text(out, "</dl>\n");
}

void write_invented_example(Buffer *out, const char *mistake, const char *code) {
    const TextPair *example = INVENTED;
    while (*example->mistake != '\0' && strcmp(example->mistake, mistake) != 0 &&
           strcmp(example->mistake, code) != 0) {
        example++;
    }
    buffer_text(out, "<p class=\"remark\">An invented example:</p>\n");
    write_pair(out, example);
}

/* A short number can be no student's id. */
enum { LONGEST_SAFE_NUMBER = 4 };

static bool adds_nothing_personal(const char *got, const char *expected) {
    for (Span rest = span_of(got), word; span_next_field(&rest, " .,:;!?-<>=()[]|·¶→", &word);) {
        uint64_t number = 0;
        const bool is_short_number = span_to_number(word, &number) && word.size <= LONGEST_SAFE_NUMBER;
        const Name name = name_of(word);
        if (!is_short_number && word.size > 1 && strcasestr(expected, name.text) == NULL) {
            return false;
        }
    }
    return true;
}

static void write_board(Buffer *out, const Visuals *visuals, const Names *names, const Fault *fault) {
    const WholeRun whole = {{fault->board, .names = names}, ending_of(fault, fault, false, 0), .count = 0};
    page_add_still(out, &(Stage){.visuals = visuals}, &whole);
    buffer_printf(out, "<p class=\"moment\">n = %u, ", fault->board.game.size);
    const Move move = fault->move;
    if (fault->has_move && move.from < fault->board.game.pegs && move.to < fault->board.game.pegs) {
        buffer_printf(out, "move %" PRIu64 " goes from peg ", fault->step);
        unicode_add_xml(out, name_span(&names->pegs[move.from]));
        buffer_text(out, " to peg ");
        unicode_add_xml(out, name_span(&names->pegs[move.to]));
    } else if (fault->step == 0) {
        buffer_text(out, "at the start");
    } else {
        buffer_printf(out, "%s move %" PRIu64,
                      fault->has_move || fault->board_is_earlier ? "before" : "after", fault->step);
    }
    buffer_text(out, "</p>\n");
}

void write_example(Buffer *out, const Visuals *visuals, const Names *names, const Fault *fault) {
    const Game game = fault->board.game;
    const bool has_names = game.pegs <= names->most_pegs && game.size <= names->most_size[game.puzzle];
    /* A board shows nothing of why a program crashed. */
    if (fault->has_board && has_names && fault->code != FAULT_PROGRAM_FAILED) {
        write_board(out, visuals, names, fault);
    }
    const Aspect aspect = fault_aspect(fault->code);
    const bool is_of_a_line = aspect == ASPECT_FORMAT || aspect == ASPECT_STATES || aspect == ASPECT_DISKS;
    /* The line expected is in the program's own layout, but for a flaw of format. */
    const char *known = aspect == ASPECT_FORMAT ? fault->expected : "disk from to peg";
    if (is_of_a_line && fault->expected != NULL && fault->got != NULL && fault->picture == NULL &&
        adds_nothing_personal(fault->got, known) && adds_nothing_personal(fault->expected, known)) {
        write_pair(out, &(TextPair){"", WRONG_RIGHT(fault->got, fault->expected)});
    }
}
