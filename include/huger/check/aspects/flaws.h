/* A flaw is one way in which a printed line differs from the assignment's, such as a missing full stop. */
#ifndef HUGER_CHECK_ASPECTS_FLAWS_H
#define HUGER_CHECK_ASPECTS_FLAWS_H

#include "huger/read/event.h"
#include "huger/replay/fault.h"

typedef enum {
    FLAW_PROMPT,
    FLAW_BANNER,
    FLAW_ENDING,
    FLAW_NO_ENDING,
    FLAW_MISSING_LINE,
    FLAW_EXTRA_LINE,
    FLAW_BLANK_LINE,
    FLAW_NO_NEWLINE,
    FLAW_INDENT,
    FLAW_WORDING,
    FLAW_CASE,
    FLAW_STEP_NUMBER,
    FLAW_PEG_NAMES,
    FLAW_PUNCTUATION,
    FLAW_SPACING,
    FLAW_FULL_STOP,
    FLAW_END_SPACE,
    FLAW_COUNT
} Flaw;

/* A bit for each. */
typedef uint32_t Flaws;

enum { NO_FLAWS = 0 };

static inline Flaws flaw_bit(Flaw flaw) {
    return 1U << flaw;
}

/* For two lines of one kind, without their newlines, and the template's marks for the first. Other disks are
 * no flaw of format, and have no bit. */
Flaws flaws_between(Span wanted, const char *marks, Span got, EventKind kind);
/* True where the printed line has most of the wanted one's words. */
bool flaws_are_slight(Span wanted, Span got);
/* For a line that should not be there. */
Flaw flaw_of_extra(Span got);
/* Sets the fault's mistake and hint, once it has its expected line. */
void flaw_explain(Flaw flaw, Fault *fault);

/* For a fault that flaw_explain has explained. */
bool flaw_is_extra_line(const Fault *fault);

#endif
