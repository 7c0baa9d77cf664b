/* Shapes as pixels, through cairo. */
#ifndef HUGER_RENDER_IMAGE_RASTER_H
#define HUGER_RENDER_IMAGE_RASTER_H

#include <cairo/cairo.h>

#include "huger/render/image/plot.h"

typedef struct {
    Canvas canvas;
    cairo_surface_t *surface; /* a 0xffRRGGBB word for each pixel, with no gap between rows */
    cairo_t *cairo;
    int width;
    int height;
} Raster;

/* `scale` pixels to each of a plot's, or fewer where the picture would be too large. Returns why it cannot be
 * made, for the caller to free, or NULL. It must be closed in either case. */
char *raster_open(Raster *raster, size_t width, size_t height, double scale);
void raster_clear(Raster *raster, Rgb colour);
void raster_close(Raster *raster);

#endif
