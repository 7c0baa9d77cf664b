/* Shapes as SVG elements. */
#ifndef HUGER_RENDER_IMAGE_SVG_CANVAS_H
#define HUGER_RENDER_IMAGE_SVG_CANVAS_H

#include "huger/render/image/plot.h"

typedef struct {
    Canvas canvas;
    Buffer *out;
    Rgb usual; /* text of this colour takes its fill from outside, so that a page can be dark */
} SvgCanvas;

SvgCanvas svg_canvas(Buffer *out, const Visuals *visuals);

#endif
