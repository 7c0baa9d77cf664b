/* Names the ways in which a printed line differs from the assignment's. */
#ifndef HUGER_CHECK_ASPECTS_SLIPS_H
#define HUGER_CHECK_ASPECTS_SLIPS_H

#include "huger/read/event.h"
#include "huger/replay/fault.h"

typedef enum {
    SLIP_PROMPT,
    SLIP_BANNER,
    SLIP_ENDING,
    SLIP_NO_ENDING,
    SLIP_MISSING_LINE,
    SLIP_EXTRA_LINE,
    SLIP_BLANK_LINE,
    SLIP_NO_NEWLINE,
    SLIP_INDENT,
    SLIP_WORDING,
    SLIP_CASE,
    SLIP_STEP_NUMBER,
    SLIP_PEG_NAMES,
    SLIP_PUNCTUATION,
    SLIP_SPACING,
    SLIP_FULL_STOP,
    SLIP_END_SPACE,
    SLIP_COUNT
} Slip;

/* A bit for each. */
typedef uint32_t Slips;

/* For two lines of one kind, without their newlines, and the template's marks for the first. Other disks are
 * no slip of format, and have no bit. */
Slips slips_between(Span wanted, const char *marks, Span got, EventKind kind);
/* True where the printed line has most of the wanted one's words. */
bool slips_are_slight(Span wanted, Span got);
/* For a line that should not be there. */
Slip slip_of_extra(Span got);
/* Sets the fault's mistake and hint, once it has its expected line. */
void slip_explain(Slip slip, Fault *fault);

#endif
