/* What a page needs to play an input again. Of a long one it keeps the part that leads up to the first fault.
 */
#ifndef HUGER_CHECK_RECORDING_H
#define HUGER_CHECK_RECORDING_H

#include "huger/check/aspects/divergence.h"

typedef struct {
    Board start;
    Goal goal;
    uint64_t done; /* the run's moves before those kept */
    Buffer moves;  /* a Move each */
    Buffer lines;  /* a uint64_t each */
    Lineage lineage;
} RunRecording;

/* A zeroed one is empty. */
typedef struct {
    Buffer text;
    uint64_t first_line;
} TextRecording;

/* Until it is `settled` by a fault, a full recording drops its older half. After that it takes no more. */
void recording_add_moves(RunRecording *recording, const Batch *batch, bool settled);
void recording_add_text(TextRecording *recording, Span text, uint64_t line, bool settled);
void recording_free(RunRecording *recording);

#endif
