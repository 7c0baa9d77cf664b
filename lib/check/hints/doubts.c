#include "huger/check/hints/doubts.h"

#include "huger/base/memory.h"

#include <stdlib.h>

static const char *remedy(const Fault *doubt, const Run *run) {
    if (doubt->code == FAULT_AMBIGUOUS) {
        return "Say which peg is which, as in --pattern '{from} {*} {to}'.";
    }
    if (doubt->code == FAULT_NO_SUCH_PEG) {
        return "Name the pegs with --pegs, and give the wording with --pattern.";
    }
    if (run->reading->states.unchecked && doubt->code == FAULT_UNCHECKED_STATE) {
        return "Say which peg is which with --pegs, or pass --ignore states.";
    }
    const Aspect aspect = fault_aspect(doubt->code);
    return aspect == ASPECT_STATES && !run_is_lost(run)
               ? "If it is right, or does not matter, pass --ignore states."
           : aspect == ASPECT_RUNS && !run_is_lost(run)
               ? "If the size is right, pass --ignore runs,states."
               : "Give the moves' wording, as in --pattern 'from {from} to "
                 "{to}', or the transcript in a config.";
}

void doubt_advise(Fault *doubt, const Run *run) {
    const bool is_plain = doubt->code == FAULT_UNREADABLE_LINE || doubt->code == FAULT_AMBIGUOUS ||
                          doubt->code == FAULT_UNCHECKED_STATE;
    char *message = doubt->message;
    doubt->message =
        doubt->code == FAULT_NO_MOVES
            ? memory_printf("this may tell the game, but no move could be read in it")
            : memory_printf("%s%s", is_plain ? "" : "this may have been misread; as read, ", message);
    free(message);
    doubt->has_board = false;
    doubt->mistake = "the output could not all be read";
    free(doubt->hint);
    doubt->hint = doubt->waiver != NULL
                      ? memory_printf("If lines like this are no moves, pass %s", doubt->waiver)
                      : memory_printf("%s", remedy(doubt, run));
    doubt->teacher_bytes = strlen(doubt->hint);
}
