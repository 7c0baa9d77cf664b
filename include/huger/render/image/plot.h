/* A run's picture in pixels, as shapes that any back end can draw. */
#ifndef HUGER_RENDER_IMAGE_PLOT_H
#define HUGER_RENDER_IMAGE_PLOT_H

#include "huger/render/board_layout.h"
#include "huger/render/buffered_show.h"
#include "huger/render/narration.h"

enum { DISK_HEIGHT = 22, CARD_RADIUS = 10, START_PAUSE_MS = 600, END_PAUSE_MS = 2500 };

typedef struct {
    double x;
    double y;
} Point;

typedef enum { TEXT_PLAIN = 0, TEXT_BOLD = 1, TEXT_CENTRED = 2 } TextStyle;

/* A back end. */
typedef struct Canvas Canvas;
struct Canvas {
    /* With an `edge` other than its colour, it is outlined. */
    void (*box)(Canvas *canvas, Point corner, Point size, double radius, Rgb colour, Rgb edge);
    void (*text)(Canvas *canvas, Point baseline, Span text, double size, TextStyle style, Rgb colour);
    /* From the first point to the last, drawn towards the second. */
    void (*curve)(Canvas *canvas, const Point points[3], double width, bool dotted, Rgb colour);
};

typedef struct {
    const Visuals *visuals;
    const ShownPart *take;
    BoardLayout layout;
    double left;
    double ground;
    double foot; /* under the pegs' names */
    double calls_left;
    size_t message_columns;
    size_t width;
    size_t height;
} Plot;

/* The stage and the run must outlive it. */
Plot plot_of(const Stage *stage, const WholeRun *whole);
/* The middle of the top edge of a disk that is there. */
Point plot_point(const Plot *plot, Spot spot);
Point plot_place(const Plot *plot, size_t peg, size_t level);

/* The base, the pegs, their names and, in a variant, an arrow for each allowed move. */
void plot_board(const Plot *plot, Canvas *canvas);
void plot_title(const Plot *plot, Canvas *canvas, const Scene *scene);
void plot_disk(const Plot *plot, Canvas *canvas, Disk disk, Point at, bool marked);
/* The caption, and any calls. */
void plot_words(const Plot *plot, Canvas *canvas, const Scene *scene);
void plot_refusal(const Plot *plot, Canvas *canvas, const Scene *scene);
void plot_message(const Plot *plot, Canvas *canvas, const Scene *scene);
/* All of those. */
void plot_scene(const Plot *plot, Canvas *canvas, const Scene *scene);

/* Sets the scene to the run's start, and to its end. The caller frees the narration. */
void whole_run_begin(const Stage *stage, const WholeRun *whole, Narration *narration);
void whole_run_end(const Stage *stage, const WholeRun *whole, Narration *narration);

#endif
