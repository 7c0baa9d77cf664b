/* Lines up what was printed with what was wanted, a line at a time. Lines pair up by what they were read as,
 * so that one extra line does not make all the later ones wrong. */
#ifndef HUGER_CHECK_ASPECTS_LINE_PAIRING_H
#define HUGER_CHECK_ASPECTS_LINE_PAIRING_H

#include "huger/read/event.h"

typedef enum {
    LINES_PAIRED,
    LINE_EXTRA,     /* the printed one stands for nothing that is wanted */
    LINE_MISSING,   /* the wanted one was not printed */
    LINES_UNDECIDED /* until more is printed */
} Pairing;

/* The next line of each. Either is empty, and of kind EVENT_END, where there is none. */
typedef struct {
    Span wanted;
    EventKind wanted_kind;
    Span got;
    Span got_kinds; /* an EventKind for it and for each printed line after it */
    bool has_ended; /* no more will be printed */
} NextLines;

Pairing lines_pair(const NextLines *next);

#endif
