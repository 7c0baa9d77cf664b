#include "huger/check/hints/doubts.h"

#include "huger/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/* The option that would settle the doubt, or else make it harmless. */
static const char *remedy(const Fault *doubt, const Run *run) {
    if (doubt->code == FAULT_AMBIGUOUS) {
        return "Say which peg is which, as in --pattern '{from} {*} {to}'.";
    }
    if (doubt->unproved == GROUND_PEG_ORDER) {
        return "Name the pegs from left to right with --pegs.";
    }
    if (doubt->code == FAULT_NO_SUCH_PEG) {
        return "Name the pegs with --pegs, and give the wording with --pattern.";
    }
    if (doubt->code == FAULT_UNCHECKED_STATE && run->reading->states.unchecked) {
        return "Say which peg is which with --pegs, or pass --ignore states.";
    }
    const Aspect aspect = fault_aspect(doubt->code);
    const bool moves_are_known = !run_is_lost(run);
    if (moves_are_known && aspect == ASPECT_STATES) {
        return "If it is right, or does not matter, pass --ignore states.";
    }
    if (moves_are_known && aspect == ASPECT_RUNS) {
        return "If the size is right, pass --ignore runs,states.";
    }
    if (run->reading->wording.form == FORM_STATES) {
        return "If some lines were taken for states by mistake, pass over them with --skip. Otherwise judge "
               "it by eye.";
    }
    return "Give the moves' wording, as in --pattern 'from {from} to {to}', or the transcript in a config.";
}

static char *doubtful_message(const Fault *doubt) {
    switch (doubt->code) {
    case FAULT_NO_MOVES:
        return memory_printf("this may tell the game, but no move could be read in it");
    case FAULT_UNREADABLE_LINE:
    case FAULT_AMBIGUOUS:
    case FAULT_UNCHECKED_STATE:
        return memory_printf("%s", doubt->message); /* It accuses nobody as it is. */
    default:
        return memory_printf("this line may have been misread. If it was not, %s", doubt->message);
    }
}

void doubt_soften(Fault *doubt) {
    char *message = doubtful_message(doubt);
    free(doubt->message);
    doubt->message = message;
    doubt->has_board = false;
}

char *doubt_remedy(const Fault *doubt, const Run *run) {
    if (doubt->waiver != NULL) {
        return memory_printf("If lines like this are no moves, pass %s", doubt->waiver);
    }
    if (doubt->code != FAULT_NO_MOVES && (doubt->unproved & (GROUND_EARLIER_LINES | GROUND_ALL_LINES))) {
        return memory_printf("Line %" PRIu64
                             " may be a move that was not read. If it is, give each wording of the "
                             "moves with a --pattern of its own. If it is not, pass over it with --skip.",
                             run->trust.missed_line);
    }
    return memory_printf("%s", remedy(doubt, run));
}
