#include "huger/check/hints/hints.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/check/aspects/flaws.h"
#include "huger/check/hints/doubts.h"
#include "joined_moves.h"
#include "move_symptoms.h"
#include "run_symptoms.h"
#include "state_symptoms.h"

#define ON(code) (1U << FAULT_##code)
#define ON_ILLEGAL                                                                                           \
    (ON(NO_SUCH_PEG) | ON(SAME_PEG) | ON(FORBIDDEN_MOVE) | ON(EMPTY_PEG) | ON(LARGER_ON_SMALLER))
#define ON_WRONG_MOVES (ON_ILLEGAL | ON(UNFINISHED) | ON(WRONG_GOAL) | ON(NOT_ALGORITHM) | ON(NOT_OPTIMAL))
#define ON_OTHER_GOAL (ON(WRONG_GOAL) | ON(NOT_ALGORITHM) | ON(NOT_OPTIMAL))
#define ON_ANY_RUN ((ON(PROGRAM_FAILED) - 1) & ~ON(MISSING_RUN))

typedef enum {
    HINT_PLAIN,
    HINT_SLIP,       /* it is one small change to a right program */
    HINT_BROKEN_OFF, /* it says only that the output stops, or does not */
    HINT_MISLEADING  /* it makes the output hard to read, so it may explain a doubt too */
} HintKind;

/* A hint says what the output shows. It does not know the student's language, or whether they wrote a
 * recursion or a loop, so it only suggests where to look. */
typedef struct {
    uint64_t codes; /* the faults that it may explain */
    bool (*fits)(const Evidence *evidence);
    HintKind kind;
    const char *mistake;
    const char *advice;       /* an @ in it stands for a move as it should be printed */
    const char *for_teachers; /* or NULL */
} Hint;

const char PAST_THE_GOAL[] = "moves after the goal";
const char ONE_SIZE_LESS[] = "solves n - 1";
const char OTHER_GOAL_PEG[] = "another goal peg";

/* The first that fits is given, so the more particular ones come first. */
static const Hint HINTS[] = {
    {ON(NO_MOVES) | ON(UNFINISHED) | ON(MISSING_RUN) | ON(OVER_LIMIT) | ON(UNREADABLE_LINE), crashed,
     HINT_PLAIN, "crash or endless recursion",
     "The program crashed. A common cause is a recursion that never ends, so check that every call makes n "
     "smaller and that the base case returns.",
     NULL},
    {ON(OVER_LIMIT) | ON_WRONG_MOVES, prints_on_and_on, HINT_BROKEN_OFF, "endless output",
     "The puzzle is solved, but then the printing never stops. End the program when the input ends.", NULL},
    {ON(OVER_LIMIT) | ON_WRONG_MOVES, goes_on_for_ever, HINT_BROKEN_OFF, "endless moves",
     "The moves go on and on. Look for a loop that never ends, or a recursion that never reaches its base "
     "case.",
     NULL},
    {ON(NO_SUCH_PEG) | ON(NO_MOVES) | ON(WRONG_DISK) | ON(UNREADABLE_LINE) | ON(AMBIGUOUS), joins_its_moves,
     HINT_MISLEADING, "no line end after each move",
     "Each move runs straight into the next one. End the line after every move.", NULL},
    {ON(WRONG_COUNT) | ON(UNCHECKED_STATE), prints_a_total_in_each_call, HINT_MISLEADING,
     "a total printed inside the recursion",
     "The total is printed many times in one game, as it is when every call of the recursive function prints "
     "it. Print it just once, outside that function.",
     NULL},
    {ON_ANY_RUN, looks_like_hanoi, HINT_PLAIN, "the other puzzle",
     "This looks like the classic Tower of Hanoi.", "To check it as that, pass -p hanoi."},
    {ON_ANY_RUN, looks_like_huger, HINT_PLAIN, "the other puzzle", "This looks like the Tower of Huger.",
     "To check it as that, pass -p huger."},
    {ON_ANY_RUN, claims_other_ends, HINT_PLAIN, "another start, goal or number of pegs",
     "The header names its own start, goal, pegs or allowed moves.",
     "With sizes given, only --start, --goal, --pegs and --allow set those."},
    {ON(FORBIDDEN_MOVE), solves_the_classic_game, HINT_PLAIN, "the classic solution",
     "This solves the classic puzzle, in which a disk may go from any peg to any other. Here some moves are "
     "forbidden. Take such a disk by way of another peg, and get the smaller disks out of its way before "
     "each "
     "step.",
     NULL},
    {ON(WRONG_STATE), doubles_a_disk, HINT_PLAIN, "a disk is drawn twice",
     "A disk is on the board twice. Take it off its source peg when you put it on the target.", NULL},
    {ON(WRONG_STATE), loses_a_disk, HINT_PLAIN, "a disk vanishes",
     "A disk has vanished from the picture. Check that a disk which is taken off one peg is always put on "
     "another, and that you draw only after the whole move.",
     NULL},
    {ON(WRONG_STATE) | ON(NO_MOVES), draws_only_the_end, HINT_PLAIN, "only the last frame drawn",
     "Only the finished game is drawn. Draw the board at the start, and after every move.", NULL},
    {ON(WRONG_STATE), forgets_to_pop, HINT_PLAIN, "a disk stays on its old peg",
     "The disk that moved is on both pegs. Take it off the source peg (pop) when you put it on the target.",
     NULL},
    {ON(WRONG_STATE), forgets_to_push, HINT_PLAIN, "a disk never arrives",
     "The disk that moved is on no peg. Put it on the target peg (push) once you have taken it off the "
     "source.",
     NULL},
    {ON(WRONG_STATE), draws_the_start_after_moves, HINT_PLAIN, "the picture shows the start",
     "Moves were made, but the picture shows the start. Make each move on the same board that you draw.",
     NULL},
    {ON(WRONG_STATE) | ON(MISSING_STATE), skips_frames, HINT_PLAIN, "frames skip moves",
     "More than one move lies between two pictures. Draw the board after every move.", NULL},
    {ON(NO_MOVES), draws_only_the_start, HINT_PLAIN, "the picture never changes",
     "No picture shows a move. Make each move on the same board that you draw, and draw it after every move.",
     NULL},
    {ON(UNFINISHED), is_a_slice, HINT_PLAIN, "a slice", "This is only a part of a game.",
     "Pass --ignore goal to check it."},
    {ON(EXTRA_RUN), is_one_run_over, HINT_PLAIN, "an extra game at the end of the input",
     "The program starts another game after the last size. Check whether each read has succeeded, and stop "
     "as "
     "soon as one has not.",
     NULL},
    {ON(MISSING_RUN), lacks_second_run, HINT_PLAIN, "only one size read",
     "Only the first size was solved. Keep reading sizes until the input ends, and solve each one.", NULL},
    {ON(WRONG_STATE) | ON(WRONG_SIZE), keeps_old_disks, HINT_PLAIN, "pegs not cleared between games",
     "Disks from the game before are still there. Clear the pegs before each new size.", NULL},
    {ON(WRONG_STATE), prints_top_first, HINT_PLAIN, "states printed top first",
     "Each peg is printed from its top down. Print it from the bottom up, with the largest disk first.",
     NULL},
    {ON(WRONG_STATE) | ON_OTHER_GOAL | ON(WRONG_DISK), swaps_colours, HINT_SLIP, "colours swapped",
     "The colours are the wrong way round. In each pair, the black disk starts under the garnet one, and the "
     "black disks end on the middle peg.",
     NULL},
    {ON_WRONG_MOVES, uses_classic_recursion, HINT_PLAIN, "classic recursion used for pairs",
     "These are the classic Hanoi moves, which carry one tower and never part the colours. Follow the "
     "assignment's SolveHuger and MoveStackOfPairs.",
     NULL},
    {ON(WRONG_SIZE) | ON_WRONG_MOVES, is_one_size_less, HINT_SLIP, ONE_SIZE_LESS,
     "This is a solution for n - 1, which is one size too small. Check the size that your solution starts "
     "with. In a recursion, check its base case too.",
     NULL},
    {ON(WRONG_SIZE) | ON_WRONG_MOVES, is_one_size_more, HINT_SLIP, "solves n + 1",
     "This is a solution for n + 1, which is one size too large. Check the size that your solution starts "
     "with. In a recursion, check its base case too.",
     NULL},
    {ON(EMPTY_PEG), starts_on_another_peg, HINT_SLIP, "another start peg",
     "These moves would solve a tower that starts on another peg. Check which peg your program takes for the "
     "start.",
     "If that is meant, pass --start and --goal."},
    {ON(WRONG_DISK) | ON(WRONG_STATE), counts_from_other_end, HINT_PLAIN, "disks numbered from the other end",
     "The disks are numbered from the other end. In Hanoi, disk 1 is the smallest. In Huger, disks A and 1 "
     "are "
     "the largest.",
     "--ignore disks waives this."},
    {ON(WRONG_DISK), names_something_else, HINT_PLAIN, "wrong thing printed as the disk",
     "What is printed as the disk is something else, such as n or a counter. Print the name of the disk that "
     "is on top of the source peg.",
     NULL},
    {ON(WRONG_STATE), prints_state_too_early, HINT_PLAIN, "state printed before the move",
     "This is the board from before the move. Move the disk on your pegs first, and then print them.", NULL},
    {ON_OTHER_GOAL, ends_on_other_pegs, HINT_SLIP, OTHER_GOAL_PEG,
     "Every move is legal, but the disks end up in the wrong place. Check which peg your program takes for "
     "the "
     "goal.",
     "If it is meant, pass --goal."},
    {ON_WRONG_MOVES, passes_the_goal, HINT_PLAIN, PAST_THE_GOAL,
     "The goal was reached, and then more moves follow. Stop at the goal.",
     "If they are another game, list every size with -n."},
    {ON(NO_MOVES), never_solves, HINT_PLAIN, "no move is made",
     "The start is printed, and then the game ends with no move. Call your solver in between.", NULL},
    {ON(NO_MOVES) | ON(UNFINISHED) | ON(UNREADABLE_LINE) | ON(WRONG_COUNT) | ON(MISSING_STATE) |
         ON(WRONG_STATE) | ON(MISSING_RUN),
     is_cut_off, HINT_BROKEN_OFF, "output cut off",
     "The output is right as far as it goes, but it stops too early. Find out what your program does after "
     "the "
     "last line that it printed.",
     "It may have crashed or run out of time, or the file was cut short."},
    {ON(MISSING_STATE), prints_no_more_states, HINT_PLAIN, "a state is not printed",
     "Print all the pegs after every move, as you do at the start.", NULL},
    {ON(NO_MOVES), prints_nothing, HINT_BROKEN_OFF, "nothing printed",
     "There is no move and no picture. Check that your solver is called, and that it prints each move.",
     NULL},
    {ON(NO_MOVES), draws_towers, HINT_PLAIN, "no tower drawn",
     "There is a picture, but no tower of disks in it. Put the disks on the first peg, largest first, before "
     "you draw.",
     NULL},
    {ON(NO_MOVES), has_text, HINT_PLAIN, "no moves recognised",
     "No line says which move to make. Print each move on a line of its own, as in \"@\".",
     "If the moves are there, give their wording, as in --pattern 'from {from} to {to}'."},
};

static bool is_given(Fault *const faults[ASPECT_COUNT], const char *mistake) {
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (faults[aspect] != NULL && faults[aspect]->mistake == mistake) {
            return true;
        }
    }
    return false;
}

/* The first move, in the assignment's words where it has some. `run` is NULL for a run that is missing. */
static void add_sample_move(Buffer *out, const Run *run) {
    if (run == NULL || (run->start.game.puzzle == PUZZLE_HANOI && !template_is_own(run->template))) {
        buffer_text(out, "Move disk 1 from A to C");
        return;
    }
    const Game game = run->start.game;
    Buffer step = {0};
    const Move move = {game.puzzle == PUZZLE_HUGER ? huger_disk(1, COLOUR_GARNET) : hanoi_disk(1), .to = 2};
    template_write(
        &(Telling){run->template, &run->reading->naming.names, .game = game, .move = move, .step = 1},
        PHRASE_MOVE, &step, NULL);
    Span lines = span_trim(buffer_span(&step));
    unicode_add_visible(out, span_cut(&lines, '\n'));
    buffer_free(&step);
}

static void add_for_teachers(Fault *fault, const char *text) {
    const char *before = fault->hint != NULL ? fault->hint : "";
    char *hint = memory_printf("%s%s%s", before, *before != '\0' ? " " : "", text);
    fault->teacher_bytes += strlen(hint) - strlen(before);
    free(fault->hint);
    fault->hint = hint;
}

static void give(Fault *fault, const Hint *hint, const Run *run) {
    Span advice = span_of(hint->advice);
    Buffer text = {0};
    buffer_add(&text, span_cut(&advice, '@'));
    if (advice.size > 0) {
        add_sample_move(&text, run);
        buffer_add(&text, advice);
    }
    fault_explain(fault, hint->mistake, buffer_string(&text));
    fault->is_slip = hint->kind == HINT_SLIP;
    fault->is_broken_off = hint->kind == HINT_BROKEN_OFF;
    if (hint->for_teachers != NULL) {
        add_for_teachers(fault, hint->for_teachers);
    }
    buffer_free(&text);
}

/* Or NULL. */
static const Hint *first_fitting(const Evidence *evidence) {
    const Fault *fault = evidence->fault;
    for (const Hint *hint = HINTS; hint < HINTS + LENGTH_OF(HINTS); hint++) {
        const bool may_explain = (hint->codes >> fault->code & 1) != 0 &&
                                 (!fault_is_doubt(fault) || hint->kind == HINT_MISLEADING);
        if (may_explain && hint->fits(evidence)) {
            return hint;
        }
    }
    return NULL;
}

static void advise_on_doubt(Fault *doubt, const Evidence *evidence) {
    const Hint *hint = first_fitting(evidence);
    if (hint != NULL) {
        give(doubt, hint, evidence->run);
    } else {
        fault_explain(doubt, "the output could not all be read", NULL);
    }
    char *remedy = doubt_remedy(doubt, evidence->run);
    add_for_teachers(doubt, remedy);
    free(remedy);
    doubt_soften(doubt);
}

void hints_add(Fault *fault, const Evidence *evidence) {
    if (fault_is_doubt(fault)) {
        advise_on_doubt(fault, evidence);
        return;
    }
    const Hint *hint = fault->hint == NULL ? first_fitting(evidence) : NULL;
    if (hint != NULL && evidence->run != NULL && is_given(evidence->run->faults, hint->mistake)) {
        fault->is_a_result = true;
    } else if (hint != NULL) {
        give(fault, hint, evidence->run);
    }
    if (fault->waiver != NULL && !fault->is_broken_off) {
        char *remedy = doubt_remedy(fault, evidence->run);
        add_for_teachers(fault, remedy);
        free(remedy);
    }
}

static bool is_given_in_any_run(const Verdict *verdict, const Hint *hint) {
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        if (is_given(run->faults, hint->mistake)) {
            return true;
        }
    }
    return false;
}

static void give_to_unexplained(Fault *const faults[ASPECT_COUNT], const Hint *hint) {
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        Fault *fault = faults[aspect];
        if (fault == NULL || (hint->codes >> fault->code & 1) == 0) {
            continue;
        }
        /* A doubt keeps its hint, which says how to settle it. */
        if (fault_is_doubt(fault)) {
            fault->mistake = hint->mistake;
        } else if (fault->mistake == NULL) {
            fault_explain(fault, hint->mistake, hint->advice);
        }
    }
}

static const Hint *hint_tested_by(bool (*fits)(const Evidence *)) {
    const Hint *hint = HINTS;
    while (hint->fits != fits) {
        hint++;
    }
    return hint;
}

/* Where such a mistake misled nobody, it still spoils a format that is required. */
static void explain_flaws(Verdict *verdict) {
    bool nests_counts = false;
    bool joins_moves = false;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        const Fault *format = run->faults[ASPECT_FORMAT];
        nests_counts |= run->nests_counts;
        joins_moves |= format != NULL && format->got != NULL && has_joined_moves(span_of(format->got));
    }
    for (size_t i = 0; i < verdict->flaw_count; i++) {
        Fault *flaw = (Fault *)verdict->flaws[i].fault;
        if (joins_moves || (nests_counts && flaw_is_extra_line(flaw))) {
            const Hint *hint = hint_tested_by(joins_moves ? joins_its_moves : prints_a_total_in_each_call);
            fault_explain(flaw, hint->mistake, hint->advice);
        }
    }
}

void hints_spread(Verdict *verdict) {
    explain_flaws(verdict);
    for (const Hint *hint = HINTS; hint < HINTS + LENGTH_OF(HINTS); hint++) {
        if (hint->kind != HINT_MISLEADING || !is_given_in_any_run(verdict, hint)) {
            continue;
        }
        for (RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
            give_to_unexplained(run->faults, hint);
        }
    }
}
