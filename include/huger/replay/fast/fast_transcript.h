/* Reads a transcript by writing it. It guesses a step's move, writes that step by a template, and takes the
 * text only if it is the same. The template is the config's, or one fitted to a long run's first steps. It
 * never diagnoses. */
#ifndef HUGER_REPLAY_FAST_FAST_TRANSCRIPT_H
#define HUGER_REPLAY_FAST_FAST_TRANSCRIPT_H

#include "huger/fit/template_fit.h"
#include "huger/read/reader.h"
#include "huger/replay/run.h"
#include "huger/text/transcript.h"

enum { GUESSED_NAME_BYTES = 3, FITTED_STEPS = 20 };

/* Where a step's pegs stood when its number was this long. */
typedef struct {
    size_t digits;
    size_t from;
    size_t to;
    size_t size; /* of the step, but for what its filled pegs save */
} PegPlaces;

/* A zeroed one is ready to begin. */
typedef struct {
    Telling telling; /* of the steps last taken, with the board after them. It has no template until there is
                        one */
    Board board;
    Span last_line; /* the first of the last step */
    size_t lines_per_step;
    bool has_state;

    uint64_t first_step;
    size_t misses;
    Transcriber transcriber;
    PegPlaces places[GUESSED_NAME_BYTES]; /* by the length of the disk's name */
    size_t saved_by_filling;              /* a peg: the text for none, and that between two disks */
    uint8_t pegs[UINT8_MAX + 1];          /* by the first byte of its name */
    Buffer text;
    Buffer marks;

    bool gathers;
    Buffer sample;
    Specimen *specimens;
    size_t specimen_count;
    Template *fitted;
} FastTranscript;

/* `moves` is the total that the steps may tell. */
void fast_transcript_begin(FastTranscript *exact, const Run *run, const ReadOptions *options, uint64_t moves);
void fast_transcript_free(FastTranscript *exact);

/* While it `gathers`, call with each event that the general reader gives, once the run has been through it.
 * `is_plain` says that all its text so far has been moves, states and words that claim nothing. */
void fast_transcript_observe(FastTranscript *exact, const Run *run, const Event *event, bool is_plain);

/* Call where a step may start. Takes up to `most` steps off the reader's text; NULL where there is none. */
Event *fast_transcript_take(FastTranscript *exact, Reader *reader, size_t wanted, const Run *run,
                            size_t most);

#endif
