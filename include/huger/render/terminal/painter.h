/* Draws scenes as lines of terminal text. Frames, casts, the player and reports all use it. */
#ifndef HUGER_RENDER_TERMINAL_PAINTER_H
#define HUGER_RENDER_TERMINAL_PAINTER_H

#include "huger/render/scene.h"
#include "huger/render/visuals.h"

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
