#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/memory.h"
#include "raster.h"

enum { LONGEST_SIDE = 8192, MOST_PIXELS = 16 << 20 };

static cairo_t *pen_in(Canvas *canvas, Rgb colour) {
    cairo_t *cairo = ((Raster *)canvas)->cairo;
    cairo_set_source_rgb(cairo, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0);
    return cairo;
}

static void stroke(Canvas *canvas, double width, bool dotted, Rgb colour) {
    cairo_t *cairo = pen_in(canvas, colour);
    cairo_set_dash(cairo, (const double[]){2, 7}, dotted ? 2 : 0, 0);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

static void draw_box(Canvas *canvas, Point corner, Point size, double radius, Rgb colour, Rgb edge) {
    cairo_t *cairo = pen_in(canvas, colour);
    cairo_new_path(cairo);
    for (int quarter = 0; quarter < 4; quarter++) {
        cairo_arc(cairo, corner.x + (quarter % 3 == 0 ? size.x - radius : radius),
                  corner.y + (quarter < 2 ? size.y - radius : radius), radius, quarter * M_PI / 2,
                  (quarter + 1) * M_PI / 2);
    }
    cairo_close_path(cairo);
    cairo_fill_preserve(cairo);
    stroke(canvas, edge != colour ? 3 : 0, false, edge);
}

static void draw_text(Canvas *canvas, Point baseline, Span text, double size, TextStyle style, Rgb colour) {
    cairo_t *cairo = pen_in(canvas, colour);
    char *string = memory_printf("%.*s", (int)text.size, text.data);
    cairo_text_extents_t extents;
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           (style & TEXT_BOLD) ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, size);
    cairo_text_extents(cairo, string, &extents);
    cairo_move_to(cairo, baseline.x - ((style & TEXT_CENTRED) ? extents.x_advance / 2 : 0), baseline.y);
    cairo_show_text(cairo, string);
    free(string);
}

static void draw_curve(Canvas *canvas, const Point points[3], double width, bool dotted, Rgb colour) {
    cairo_t *cairo = ((Raster *)canvas)->cairo;
    const Point pull = {2 * points[1].x, 2 * points[1].y};
    cairo_move_to(cairo, points[0].x, points[0].y);
    cairo_curve_to(cairo, (points[0].x + pull.x) / 3, (points[0].y + pull.y) / 3, (points[2].x + pull.x) / 3,
                   (points[2].y + pull.y) / 3, points[2].x, points[2].y);
    stroke(canvas, width, dotted, colour);
}

char *raster_open(Raster *raster, size_t width, size_t height, double scale) {
    scale = MIN(MIN(scale, LONGEST_SIDE / (double)MAX(width, height)),
                sqrt(MOST_PIXELS / (double)(width * height)));
    *raster = (Raster){{draw_box, draw_text, draw_curve},
                       .width = (int)((double)width * scale),
                       .height = (int)((double)height * scale)};
    raster->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, raster->width, raster->height);
    raster->cairo = cairo_create(raster->surface);
    cairo_scale(raster->cairo, scale, scale);
    cairo_set_line_cap(raster->cairo, CAIRO_LINE_CAP_ROUND);
    /* Coloured fringes suit one monitor, and no slide. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(raster->cairo, options);
    cairo_font_options_destroy(options);
    const cairo_status_t status = cairo_status(raster->cairo);
    return status == CAIRO_STATUS_SUCCESS ? NULL
                                          : memory_printf("cannot draw: %s", cairo_status_to_string(status));
}

void raster_clear(Raster *raster, Rgb colour) {
    cairo_paint(pen_in(&raster->canvas, colour));
}

void raster_close(Raster *raster) {
    cairo_destroy(raster->cairo);
    cairo_surface_destroy(raster->surface);
}
