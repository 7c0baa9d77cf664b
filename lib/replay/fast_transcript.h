/* The fast path for transcripts that are right to the byte. It guesses a step's move, writes that step as
 * huger-render would, and takes the text only if it is the same. It never diagnoses. */
#ifndef HUGER_REPLAY_FAST_TRANSCRIPT_H
#define HUGER_REPLAY_FAST_TRANSCRIPT_H

#include "huger/read/reader.h"
#include "huger/replay/run.h"
#include "huger/text/transcript.h"

typedef struct {
    bool armed; /* the general reader has just read a move that is worded this way */
    uint64_t next_step;
    size_t indent;
    Board board;    /* after the steps last taken */
    Span last_line; /* the last move's */
    Transcriber transcriber;
    Buffer step;
} FastTranscript;

/* Call with each event that the general reader gives, once the run has been through it. */
void fast_transcript_observe(FastTranscript *exact, const Run *run, const Event *event);

/* Call just after a whole state. Takes up to `most` steps, each with its state; NULL where there is none. */
Event *fast_transcript_take(FastTranscript *exact, Reader *reader, const Run *run, size_t most);

#endif
