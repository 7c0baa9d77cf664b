/* Hands text that repeats to a pipe by reference, which spares the kernel a copy and a page for each part. */
#ifndef HUGER_BASE_PIPE_SPLICE_H
#define HUGER_BASE_PIPE_SPLICE_H

#include "huger/base/sink.h"

typedef struct Lender Lender;

/* It writes through `sink` where that is no pipe, or the system will not lend. */
Lender *lender_new(Sink *sink);

/* Sends what is waiting. The pipe keeps its own hold on text that is still unread. */
void lender_free(Lender *lender);

/* A copy of `text` that never changes, as a reader may look at it at any later time. Empty where there is
 * no room. */
Span lender_keep(Lender *lender, Span text);

/* Adds text from lender_keep to the output. */
void lender_send(Lender *lender, Span kept);

/* Call before adding to the sink's buffer, so that the output stays in order. */
void lender_flush(Lender *lender);

#endif
