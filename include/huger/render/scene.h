/* What one picture shows, whatever it is drawn on. */
#ifndef HUGER_RENDER_SCENE_H
#define HUGER_RENDER_SCENE_H

#include "huger/base/span.h"
#include "huger/board/board.h"

typedef enum { TONE_PLAIN, TONE_SUCCESS, TONE_ERROR, TONE_NOTICE } Tone;

/* All text is fit to print. A NULL line is left out. */
typedef struct {
    Board board;
    bool has_last;
    Move last;     /* it has been made */
    double travel; /* between 0 and 1, how far its disk has come; 0 once it has landed */
    bool has_refused;
    Move refused; /* it has not been made, and is marked as wrong */
    const char *title;
    const char *caption;
    const char *message;
    Tone tone;
    const char *calls; /* a heading and the stack, a line each; the last is the current call */
    size_t call_columns;
    bool departed;      /* the moves have left those calls */
    const char *footer; /* with a progress bar above it */
    double progress;
} Scene;

/* The peg that a refused move is crossed out on; PEG_NONE where it names none of the board's. */
size_t scene_crossed_peg(const Scene *scene);

/* Takes as many whole words as fit off the text; at least one. */
Span take_words(Span *text, size_t columns);

#endif
