#include "huger/render/image/svg_canvas.h"
#include "huger/base/unicode.h"

static void draw_box(Canvas *canvas, Point corner, Point size, double radius, Rgb colour, Rgb edge) {
    Buffer *out = ((SvgCanvas *)canvas)->out;
    buffer_printf(out, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"%g\" fill=\"#%06x\"",
                  corner.x, corner.y, size.x, size.y, radius, colour);
    buffer_printf(out, edge != colour ? " stroke=\"#%06x\" stroke-width=\"3\"/>" : "/>", edge);
}

static void draw_text(Canvas *canvas, Point baseline, Span text, double size, TextStyle style, Rgb colour) {
    const SvgCanvas *svg = (SvgCanvas *)canvas;
    buffer_printf(svg->out, "<text x=\"%g\" y=\"%g\" font-size=\"%g\"%s%s", baseline.x, baseline.y, size,
                  (style & TEXT_BOLD) ? " font-weight=\"bold\"" : "",
                  (style & TEXT_CENTRED) ? " text-anchor=\"middle\"" : "");
    buffer_printf(svg->out,
                  colour != svg->usual || style == (TEXT_BOLD | TEXT_CENTRED) ? " fill=\"#%06x\">" : ">",
                  colour);
    unicode_add_xml(svg->out, text);
    buffer_text(svg->out, "</text>\n");
}

static void draw_curve(Canvas *canvas, const Point points[3], double width, bool dotted, Rgb colour) {
    buffer_printf(((SvgCanvas *)canvas)->out,
                  "<path d=\"M%g %gQ%g %g %g %g\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\" "
                  "stroke-linecap=\"round\"%s/>",
                  points[0].x, points[0].y, points[1].x, points[1].y, points[2].x, points[2].y, colour, width,
                  dotted ? " stroke-dasharray=\"2 7\"" : "");
}

SvgCanvas svg_canvas(Buffer *out, const Visuals *visuals) {
    return (SvgCanvas){{draw_box, draw_text, draw_curve}, out, visuals->inks[INK_TEXT]};
}
