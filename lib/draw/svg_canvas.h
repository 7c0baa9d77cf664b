/* Shapes as SVG elements. */
#ifndef HUGER_DRAW_SVG_CANVAS_H
#define HUGER_DRAW_SVG_CANVAS_H

#include "plot.h"

typedef struct {
    Canvas canvas;
    Buffer *out;
    Rgb usual; /* text of this colour takes its fill from outside, so that a page can be dark */
} SvgCanvas;

SvgCanvas svg_canvas(Buffer *out, const Visuals *visuals);

#endif
