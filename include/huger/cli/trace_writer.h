/* Writes a stretch of a plan as a trace, reusing the text of blocks that repeat. */
#ifndef HUGER_TRACE_WRITER_H
#define HUGER_TRACE_WRITER_H

#include "huger/cli/progress.h"
#include "huger/solve/plan.h"

/* Writes the `count` moves that follow the first `done`. A slice's header says where it starts. */
void trace_writer_write(Sink *sink, const Plan *plan, uint64_t done, uint64_t count, bool slice,
                        Progress *progress);

#endif
