/* Hands text that repeats to a pipe by reference, which spares the kernel a copy and a page for each part. */
#ifndef HUGER_BASE_PIPE_SPLICE_H
#define HUGER_BASE_PIPE_SPLICE_H

#include "huger/base/sink.h"

typedef struct PipeSplice PipeSplice;

/* It writes through `sink` where that is no pipe, or the system will not lend. */
PipeSplice *pipe_splice_new(Sink *sink);

/* Sends what is waiting. The pipe keeps its own hold on text that is still unread. */
void pipe_splice_free(PipeSplice *splice);

/* A copy of `text` that never changes, as a reader may look at it at any later time. Empty where there is
 * no room. */
Span pipe_splice_keep(PipeSplice *splice, Span text);

/* Adds text from pipe_splice_keep to the output. */
void pipe_splice_send(PipeSplice *splice, Span kept);

/* Call before adding to the sink's buffer, so that the output stays in order. */
void pipe_splice_flush(PipeSplice *splice);

#endif
