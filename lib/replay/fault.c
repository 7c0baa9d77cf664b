#include "huger/replay/fault.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

enum { QUOTED_BYTES = 160 };

const char *const ASPECT_NAMES[] = {"runs",      "rules",   "disks",  "states", "goal",
                                    "algorithm", "optimal", "format", NULL};

static const struct {
    const char *name;
    Aspect aspect;
    const char *words;
} CODES[] = {
    [FAULT_EXTRA_RUN] = {"extra-run", ASPECT_RUNS, "a game too many"},
    [FAULT_WRONG_SIZE] = {"wrong-size", ASPECT_RUNS, "the wrong number of disks"},
    [FAULT_MISSING_RUN] = {"missing-run", ASPECT_RUNS, "a size is not solved"},
    [FAULT_NO_MOVES] = {"no-moves", ASPECT_RULES, "no moves"},
    [FAULT_CUT_OFF] = {"cut-off", ASPECT_RULES, "the reply is cut off"},
    [FAULT_AMBIGUOUS] = {"ambiguous", ASPECT_RULES, "the output can be read in two ways"},
    [FAULT_UNREADABLE_LINE] = {"unreadable-line", ASPECT_RULES, "a line that could not be read"},
    [FAULT_OVER_LIMIT] = {"over-limit", ASPECT_RULES, "far too much output"},
    [FAULT_NO_SUCH_PEG] = {"no-such-peg", ASPECT_RULES, "a peg that does not exist"},
    [FAULT_SAME_PEG] = {"same-peg", ASPECT_RULES, "a move that goes nowhere"},
    [FAULT_FORBIDDEN_MOVE] = {"forbidden-move", ASPECT_RULES, "a move that is not allowed"},
    [FAULT_EMPTY_PEG] = {"empty-peg", ASPECT_RULES, "a move from an empty peg"},
    [FAULT_WRONG_DISK] = {"wrong-disk", ASPECT_DISKS, "the wrong disk is named"},
    [FAULT_LARGER_ON_SMALLER] = {"larger-on-smaller", ASPECT_RULES, "a larger disk on a smaller one"},
    [FAULT_WRONG_STATE] = {"wrong-state", ASPECT_STATES, "a wrong board"},
    [FAULT_MISSING_STATE] = {"missing-state", ASPECT_STATES, "a board is missing"},
    [FAULT_WRONG_COUNT] = {"wrong-count", ASPECT_STATES, "a wrong count of moves"},
    [FAULT_UNCHECKED_STATE] = {"unchecked-state", ASPECT_STATES, "a board that could not be read"},
    [FAULT_UNFINISHED] = {"unfinished", ASPECT_GOAL, "the puzzle is not finished"},
    [FAULT_WRONG_GOAL] = {"wrong-goal", ASPECT_GOAL, "it ends on the wrong pegs"},
    [FAULT_NOT_ALGORITHM] = {"not-algorithm", ASPECT_ALGORITHM, "not the assignment's algorithm"},
    [FAULT_NOT_OPTIMAL] = {"not-optimal", ASPECT_OPTIMAL, "more moves than needed"},
    [FAULT_WRONG_FORMAT] = {"wrong-format", ASPECT_FORMAT, "the wrong format"},
    [FAULT_PROGRAM_FAILED] = {"program-failed", ASPECT_RUNS, "the program failed"},
    [FAULT_TESTS_FAILED] = {"tests-failed", ASPECT_RUNS, "unit tests fail"},
    [FAULT_NEEDS_REVIEW] = {"needs-review", ASPECT_RUNS, "a person must look at this"},
    [FAULT_NOT_CHECKED] = {"not-checked", ASPECT_RULES, "it could not be checked"},
};

Fault *fault_new(FaultCode code, uint64_t step, uint64_t line, Span quote, char *message) {
    Fault *fault = memory_zeroed(1, sizeof *fault);
    const bool follows_another_move = span_starts(quote, ",") && quote.size > 1;
    quote = span_trim(follows_another_move ? span_after(quote, 1) : quote);
    fault->code = code;
    fault->step = step;
    fault->line = line;
    fault->message = message;
    fault->quote = quote.size > 0 ? unicode_excerpt(quote, QUOTED_BYTES) : NULL;
    return fault;
}

Fault *fault_at(FaultCode code, uint64_t step, const KeptLine *where, char *message) {
    return fault_new(code, step, where->line, kept_text(where), message);
}

void fault_free(Fault *fault) {
    if (fault != NULL && fault->execution != NULL) {
        free(fault->execution->command);
        free(fault->execution->input);
        free(fault->execution->last_lines);
        free(fault->execution);
    }
    if (fault != NULL) {
        free(fault->message);
        free(fault->quote);
        free(fault->picture);
        free(fault->source_file);
        free(fault->expected);
        free(fault->got);
        free(fault->hint);
        free(fault->waiver);
    }
    free(fault);
}

void fault_show_board(Fault *fault, const Board *board) {
    fault->has_board = true;
    fault->board = *board;
}

void fault_show_move(Fault *fault, const Board *before, Move move) {
    fault_show_board(fault, before);
    fault->has_move = true;
    fault->move = move;
}

/* Takes one character, or one escape of a byte or a code point, and returns what a student is shown for it.
 */
static Span take_sign(Span *text) {
    static const struct {
        const char *written;
        const char *shown;
    } SIGNS[] = {{"\\x20", "\u00b7"}, {"\\n", "\u00b6"}, {"\\t", "\u2192"}, {" (--max-moves)", ""}};
    for (size_t i = 0; i < LENGTH_OF(SIGNS); i++) {
        if (span_starts(*text, SIGNS[i].written)) {
            *text = span_after(*text, strlen(SIGNS[i].written));
            return span_of(SIGNS[i].shown);
        }
    }
    Span taken = span_head(*text, 1);
    if (span_starts(*text, "\\x")) {
        taken = span_head(*text, strlen("\\x00"));
    } else if (span_starts(*text, "\\u{")) {
        taken = span_head(*text, strcspn(text->data, "}") + 1);
    }
    *text = span_after(*text, taken.size);
    return taken.size > 1 ? span_of("\ufffd") : taken;
}

static void make_plain(char **text) {
    if (*text == NULL) {
        return;
    }
    Buffer plain = {0};
    char *visible = unicode_excerpt(span_of(*text), SIZE_MAX);
    for (Span rest = span_of(visible); rest.size > 0;) {
        buffer_add(&plain, take_sign(&rest));
    }
    free(visible);
    free(*text);
    *text = buffer_take(&plain);
}

void fault_explain(Fault *fault, const char *mistake, const char *hint) {
    free(fault->hint);
    fault->hint = hint != NULL ? memory_printf("%s", hint) : NULL;
    fault->mistake = mistake;
    fault->teacher_bytes = 0;
    fault->is_slip = fault->is_broken_off = false;
}

void fault_make_plain(Fault *fault) {
    if (fault != NULL) {
        make_plain(&fault->message);
        make_plain(&fault->quote);
        make_plain(&fault->expected);
        make_plain(&fault->got);
        if (fault->hint != NULL) {
            fault->hint[strlen(fault->hint) - fault->teacher_bytes] = '\0';
            fault->teacher_bytes = 0;
        }
        if (fault->hint != NULL && *fault->hint == '\0') {
            free(fault->hint);
            fault->hint = NULL;
        }
    }
}

const char *fault_name(FaultCode code) {
    return CODES[code].name;
}

const char *fault_words(const char *name) {
    for (size_t code = 0; code < LENGTH_OF(CODES); code++) {
        if (strcmp(name, CODES[code].name) == 0) {
            return CODES[code].words;
        }
    }
    return name;
}

const char *fault_mistake(const Fault *fault) {
    return fault->mistake != NULL ? fault->mistake : CODES[fault->code].words;
}

Aspect fault_aspect(FaultCode code) {
    return CODES[code].aspect;
}

bool fault_has_step(const Fault *fault) {
    if (fault->code == FAULT_PROGRAM_FAILED) {
        return fault->has_board;
    }
    return fault->code != FAULT_MISSING_RUN && fault->code < FAULT_PROGRAM_FAILED;
}

Fault *fault_most_telling(Fault *const faults[ASPECT_COUNT], Aspects among) {
    Aspects named = 0;
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (faults[aspect] != NULL && faults[aspect]->mistake != NULL) {
            named |= 1U << aspect;
        }
    }
    return fault_earliest(faults, (among & named) != 0 ? among & named : among);
}

Aspects faults_in_doubt(Fault *const faults[ASPECT_COUNT]) {
    Aspects doubted = 0;
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (faults[aspect] != NULL && fault_is_doubt(faults[aspect])) {
            doubted |= 1U << aspect;
        }
    }
    return doubted;
}

static bool ranks_before(const Fault *a, const Fault *b) {
    if (fault_is_doubt(a) != fault_is_doubt(b)) {
        return fault_is_doubt(b);
    }
    return a->step != b->step ? a->step < b->step : a->code < b->code;
}

Fault *fault_earliest(Fault *const faults[ASPECT_COUNT], Aspects among) {
    Fault *earliest = NULL;
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        Fault *fault = faults[aspect];
        if (fault != NULL && aspects_have(among, aspect) &&
            (earliest == NULL || ranks_before(fault, earliest))) {
            earliest = fault;
        }
    }
    return earliest;
}
