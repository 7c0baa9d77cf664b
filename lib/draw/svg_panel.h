/* One run as part of an SVG, animated by CSS alone so that it plays in an <img>. */
#ifndef HUGER_DRAW_SVG_PANEL_H
#define HUGER_DRAW_SVG_PANEL_H

#include "archive.h"

typedef struct {
    size_t width;
    size_t height;
} PanelSize;

/* `moves` are the film's. `id` keeps its animations apart from other panels'. */
PanelSize svg_panel_write(Buffer *out, const Stage *stage, const Film *film, const Move *moves,
                          const char *id);

#endif
