/* Draws scenes as lines of terminal text. Frames, casts, the player and reports all use it. */
#ifndef HUGER_PAINTER_H
#define HUGER_PAINTER_H

#include "huger/board/board.h"
#include "huger/draw/visuals.h"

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

typedef struct {
    size_t columns;
    size_t rows;
} Extent;

typedef struct {
    const Names *names;
    const Visuals *visuals;
    ColourDepth depth;
    Extent room;         /* 0 for no limit. A board that needs more is drawn compactly, and no line wraps */
    bool trimmed;        /* no empty rows above the disks */
    const char *newline; /* what ends each line */
} Painter;

/* Returns the number of lines. */
size_t painter_paint(const Painter *painter, const Scene *scene, Buffer *out);
/* The room that the scene would take at full size. */
Extent painter_measure(const Painter *painter, const Scene *scene);
/* Lines of plain text, such as help, within the same room. The list ends in NULL. */
size_t painter_paint_text(const Painter *painter, const char *const *lines, Buffer *out);

#endif
