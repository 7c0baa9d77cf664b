#include "huger/check/hints/hints.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

#include <stdlib.h>

#include "move_symptoms.h"
#include "run_symptoms.h"
#include "state_symptoms.h"

#define ON(code) (1U << FAULT_##code)
#define ON_ILLEGAL                                                                                           \
    (ON(NO_SUCH_PEG) | ON(SAME_PEG) | ON(FORBIDDEN_MOVE) | ON(EMPTY_PEG) | ON(LARGER_ON_SMALLER))
#define ON_WRONG_MOVES                                                                                       \
    (ON_ILLEGAL | ON(WRONG_DISK) | ON(WRONG_STATE) | ON(UNFINISHED) | ON(WRONG_GOAL) | ON(NOT_ALGORITHM) |   \
     ON(NOT_OPTIMAL))
#define ON_OTHER_GOAL (ON(WRONG_GOAL) | ON(NOT_ALGORITHM) | ON(NOT_OPTIMAL))
#define ON_ANY_RUN ((ON(PROGRAM_FAILED) - 1) & ~ON(MISSING_RUN))

/* These say what kind of cause a hint names. */
#define SLIP (1U << 30)
#define BROKEN_OFF (1U << 31)

typedef struct {
    uint32_t codes; /* the faults that it may explain, and its kind */
    bool (*fits)(const Evidence *evidence);
    const char *mistake;
    const char *advice; /* @ is a move as it should be printed; what follows a | is for teachers alone */
} Hint;

const char PAST_THE_GOAL[] = "moves after the goal";
const char ONE_SIZE_LESS[] = "solves n - 1";

/* The first that fits is given, so the more particular ones come first. */
static const Hint HINTS[] = {
    {ON(NO_MOVES) | ON(UNFINISHED) | ON(MISSING_RUN) | ON(OVER_LIMIT) | ON(UNREADABLE_LINE), crashed,
     "crash or endless recursion",
     "The program crashed, most likely in a recursion that never ends. Check that every call makes n smaller "
     "and that the base case returns."},
    {ON(OVER_LIMIT) | ON_WRONG_MOVES | BROKEN_OFF, goes_on_for_ever, "crash or endless recursion",
     "The moves go on and on. Check that every call makes n smaller and that the base case returns."},
    {ON_ANY_RUN, looks_like_hanoi, "the other puzzle",
     "This looks like the classic Tower of Hanoi.|To check it as that, pass -p hanoi."},
    {ON_ANY_RUN, looks_like_huger, "the other puzzle",
     "This looks like the Tower of Huger.|To check it as that, pass -p huger."},
    {ON_ANY_RUN, claims_other_ends, "another start, goal or number of pegs",
     "The header names its own start, goal, pegs or allowed moves.|With sizes given, only --start, --goal, "
     "--pegs and --allow set those."},
    {ON(FORBIDDEN_MOVE), solves_the_classic_game, "the classic solution",
     "This solves the classic puzzle, in which a disk may go from any peg to any other. Here some moves are "
     "forbidden: take such a disk by way of another peg, with the smaller ones out of the way for each "
     "step."},
    {ON(WRONG_STATE), doubles_a_disk, "a disk is drawn twice",
     "A disk is on the board twice. Take it off its source peg when you put it on the target."},
    {ON(WRONG_STATE), loses_a_disk, "a disk vanishes",
     "A disk has vanished. It was taken off one peg and not put on another: check whether the move was "
     "refused, and that you draw only once it is complete."},
    {ON(WRONG_STATE) | ON(NO_MOVES), draws_only_the_end, "only the last frame drawn",
     "Only the finished game is drawn. Draw the board at the start, and after every move."},
    {ON(WRONG_STATE), forgets_to_pop, "a disk stays on its old peg",
     "The disk that moved is on both pegs. Take it off the source peg (pop) when you put it on the target."},
    {ON(WRONG_STATE), forgets_to_push, "a disk never arrives",
     "The disk that moved is on no peg. Put it on the target peg (push) once you have taken it off the "
     "source."},
    {ON(WRONG_STATE), draws_the_start_after_moves, "the picture shows the start",
     "Moves were made, but the picture shows the start. Move the disks on the board that is drawn."},
    {ON(WRONG_STATE) | ON(MISSING_STATE), skips_frames, "frames skip moves",
     "More than one move lies between two pictures. Draw after every move, in the base case too."},
    {ON(NO_MOVES), draws_only_the_start, "the picture never changes",
     "No picture shows a move. Move the disks on the board that is drawn, and draw it after "
     "every move."},
    {ON(UNFINISHED), is_a_slice, "a slice", "This is a slice of a game.|Pass --ignore goal to check it."},
    {ON(EXTRA_RUN), is_one_run_over, "an extra run at end of input",
     "The loop goes on after the last size. Test the read itself, as in while (cin >> n), and not "
     "cin.good() or eof() before it."},
    {ON(MISSING_RUN), lacks_second_run, "only one size read",
     "Only the first size was solved. Keep reading sizes until the input ends, as in while (cin >> n)."},
    {ON(WRONG_STATE) | ON(WRONG_SIZE), keeps_old_disks, "pegs not cleared between runs",
     "Disks from the run before are still there. Clear the pegs before each new size."},
    {ON(WRONG_STATE), prints_top_first, "states printed top first",
     "Each peg is printed from its top down. Print it from the bottom up, with the largest disk first."},
    {ON(WRONG_STATE) | ON_OTHER_GOAL | ON(WRONG_DISK) | SLIP, swaps_colours, "colours swapped",
     "The colours are the wrong way round. In each pair black starts under garnet, and black ends on the "
     "middle peg."},
    {ON_WRONG_MOVES | SLIP, prints_fixed_pegs, "fixed peg numbers in the message",
     "The recursion is right, but the message names fixed pegs. Print the call's own arguments (a, b, c), "
     "which change from call to call."},
    {ON_WRONG_MOVES | SLIP, swaps_source_and_target, "source and target swapped",
     "Every move is the right one backwards. Swap the source and the target in the message.|If it is meant "
     "so, pass --pattern."},
    {ON_WRONG_MOVES | SLIP, prints_helper_peg, "the helper peg printed",
     "The message names the helper peg in place of the source or the target. Compare the order of the "
     "arguments in the calls and in the message."},
    {ON_WRONG_MOVES, uses_classic_recursion, "classic recursion used for pairs",
     "These are the classic Hanoi moves, which carry one tower and never part the colours. Follow SolveHuger "
     "and MoveStackOfPairs."},
    {ON(WRONG_SIZE) | ON_WRONG_MOVES | SLIP, is_one_size_less, ONE_SIZE_LESS,
     "This is a solution for n - 1. Check the first call's n, and where the base case stops."},
    {ON(WRONG_SIZE) | ON_WRONG_MOVES | SLIP, is_one_size_more, "solves n + 1",
     "This is a solution for n + 1. Check the first call's n, and where the base case stops."},
    {ON(EMPTY_PEG) | SLIP, starts_on_another_peg, "another start peg",
     "This solves a tower that starts on another peg.|If that is meant, pass --start and --goal."},
    {ON(WRONG_DISK) | ON(WRONG_STATE), counts_from_other_end, "disks numbered from the other end",
     "The disks are numbered from the other end: 1 is Hanoi's smallest disk, and A and 1 are Huger's "
     "largest.|--ignore disks waives this."},
    {ON(WRONG_DISK), names_something_else, "wrong thing printed as the disk",
     "The moves are right, but what is printed as the disk is something else, such as n or a counter. Print "
     "the disk on top of the source peg, and take it off there."},
    {ON(WRONG_STATE), prints_state_too_early, "state printed before the move",
     "This is the state from before the move. Move the disk on your pegs first, then print them."},
    {ON_OTHER_GOAL | SLIP, ends_on_other_pegs, "another goal peg",
     "The puzzle is solved, but not on the goal's pegs. Check the order of the first call's arguments.|If it "
     "is meant, pass --goal."},
    {ON_WRONG_MOVES, passes_the_goal, PAST_THE_GOAL,
     "The goal was reached, and then more moves follow. Stop at the goal.|If they are another game, list "
     "every size with -n."},
    {ON(NO_MOVES), never_solves, "no move is made",
     "The start is printed, and then the run ends. Call the solver in between."},
    {ON(OVER_LIMIT) | BROKEN_OFF, prints_on_and_on, "endless output",
     "The puzzle is solved, but the printing never stops. End the program when the input ends."},
    {ON(NO_MOVES) | ON(UNFINISHED) | ON(UNREADABLE_LINE) | ON(WRONG_COUNT) | ON(MISSING_STATE) |
         ON(WRONG_STATE) | ON(MISSING_RUN) | BROKEN_OFF,
     is_cut_off, "output cut off",
     "The output is right as far as it goes, and then stops. The program may have crashed or run out of "
     "time, or the file was cut short."},
    {ON(MISSING_STATE), prints_no_more_states, "a state is not printed",
     "Print all the pegs after every move, as at the start."},
    {ON(NO_MOVES) | BROKEN_OFF, prints_nothing, "nothing printed",
     "There is no move and no picture. Print or draw the game as the assignment says."},
    {ON(NO_MOVES), draws_towers, "no tower drawn",
     "There is a picture, but no tower of disks in it. Put the disks on the first peg, largest first, before "
     "you draw."},
    {ON(NO_MOVES), has_text, "no moves recognised",
     "No line tells a move. Print each one, as in \"@\".|If the moves are there, give "
     "their wording, as in --pattern 'from {from} to {to}'."},
};

static bool is_given(const Run *run, const char *mistake) {
    for (size_t aspect = 0; run != NULL && aspect < ASPECT_COUNT; aspect++) {
        if (run->faults[aspect] != NULL && run->faults[aspect]->mistake == mistake) {
            return true;
        }
    }
    return false;
}

/* The first move, in the assignment's words where it has some. */
static void add_sample_move(Buffer *out, const Run *run) {
    const Game game = run->start.game;
    if (game.puzzle == PUZZLE_HANOI && !template_is_own(run->template)) {
        buffer_text(out, "Move disk 1 from A to C");
        return;
    }
    Buffer step = {0};
    const Move move = {game.puzzle == PUZZLE_HUGER ? huger_disk(1, COLOUR_GARNET) : hanoi_disk(1), .to = 2};
    template_write(
        &(Telling){run->template, &run->reading->naming.names, .game = game, .move = move, .step = 1},
        PHRASE_MOVE, &step, NULL);
    Span lines = span_trim(buffer_span(&step));
    unicode_add_visible(out, span_cut(&lines, '\n'));
    buffer_free(&step);
}

static void give(Fault *fault, const Hint *hint, const Run *run) {
    Span for_teachers = span_of(hint->advice);
    Span advice = span_cut(&for_teachers, '|');
    Buffer text = {0};
    buffer_add(&text, span_cut(&advice, '@'));
    if (advice.size > 0) {
        add_sample_move(&text, run);
        buffer_add(&text, advice);
    }
    const size_t student_bytes = text.size;
    if (for_teachers.size > 0) {
        buffer_char(&text, ' ');
        buffer_add(&text, for_teachers);
    }
    fault_explain(fault, hint->mistake, buffer_string(&text));
    fault->teacher_bytes = text.size - student_bytes;
    fault->is_slip = (hint->codes & SLIP) != 0;
    fault->is_broken_off = (hint->codes & BROKEN_OFF) != 0;
    buffer_free(&text);
}

/* Or NULL. */
static const Hint *first_fitting(const Evidence *evidence) {
    for (const Hint *hint = HINTS; hint < HINTS + LENGTH_OF(HINTS); hint++) {
        if ((hint->codes >> evidence->fault->code & 1) != 0 && hint->fits(evidence)) {
            return hint;
        }
    }
    return NULL;
}

static void add_waiver(Fault *fault) {
    Buffer text = {0};
    if (fault->hint != NULL) {
        buffer_text(&text, fault->hint);
    }
    const size_t before = text.size;
    buffer_printf(&text, "%sIf lines like this are no moves, pass %s", before > 0 ? " " : "", fault->waiver);
    fault->teacher_bytes += text.size - before;
    free(fault->hint);
    fault->hint = buffer_take(&text);
}

void hints_add(Fault *fault, const Evidence *evidence) {
    const Hint *hint = fault->hint == NULL ? first_fitting(evidence) : NULL;
    if (hint != NULL) {
        fault->was_told = is_given(evidence->run, hint->mistake);
        if (!fault->was_told) {
            give(fault, hint, evidence->run);
        }
    }
    if (fault->waiver != NULL && !fault->is_broken_off) {
        add_waiver(fault);
    }
}
