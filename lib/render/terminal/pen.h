/* Writes one line of a frame after another, in colour, and never past the room's edge. */
#ifndef HUGER_RENDER_TERMINAL_PEN_H
#define HUGER_RENDER_TERMINAL_PEN_H

#include "huger/render/terminal/painter.h"

typedef struct {
    const Painter *painter;
    Buffer *out;
    size_t column;
    size_t lines;
    bool styled;
    Span aside; /* lines that are still to stand at the end of the next ones */
    size_t aside_column;
    Ink aside_ink;
    bool aside_begun;
} Pen;

/* What depends on the charset. */
typedef struct {
    const char *parts[PART_COUNT];
    const char *pointers[2]; /* either side of the disk just moved */
    const char *corners[2];
    const char *rule;
    const char *cross;
    const char *tick;
    const char *bar[2]; /* done, to come */
} Glyphs;

const Glyphs *pen_glyphs(const Pen *pen);
/* The configured character, or else the charset's. */
const char *pen_part(const Pen *pen, BoardPart part);

void pen_write(Pen *pen, Span text);
void pen_repeat(Pen *pen, const char *text, size_t times);
/* Moves right, to a column counted from the offset. */
void pen_move_to(Pen *pen, size_t column);
size_t pen_offset(const Pen *pen);
/* The columns left on the line. */
size_t pen_room(const Pen *pen);

/* Each lasts until pen_plain or the line's end. */
void pen_ink(Pen *pen, Ink ink);
void pen_fill(Pen *pen, Rgb background);
void pen_bold(Pen *pen);
void pen_plain(Pen *pen);

void pen_end_line(Pen *pen);
/* Puts the scene's calls, if any, beside the lines that follow. */
void pen_set_aside(Pen *pen, const Scene *scene, size_t column);

#endif
