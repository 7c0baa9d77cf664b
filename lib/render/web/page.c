#include "huger/render/web/page.h"

#include "huger/base/embed.h"
#include "huger/base/unicode.h"
#include "huger/render/image/svg_canvas.h"

EMBED(PAGE_STYLE, "lib/render/web/page.css");
EMBED(PLAYER_STYLE, "lib/render/web/player.css");
EMBED(PLAYER_MARKUP, "lib/render/web/player.html");
EMBED(RUN_SCRIPT, "lib/render/web/run.js");
EMBED(BOARD_SCRIPT, "lib/render/web/board.js");
EMBED(PROCEDURES_SCRIPT, "lib/render/web/procedures.js");
EMBED(PLACES_SCRIPT, "lib/render/web/places.js");
EMBED(CALL_BARS_SCRIPT, "lib/render/web/call_bars.js");
EMBED(CODE_PANEL_SCRIPT, "lib/render/web/code_panel.js");
EMBED(SHORTEST_SCRIPT, "lib/render/web/shortest.js");
EMBED(HAND_SCRIPT, "lib/render/web/hand.js");
EMBED(ADDRESS_SCRIPT, "lib/render/web/address.js");
EMBED(PLAYER_SCRIPT, "lib/render/web/player.js");
EMBED(START_SCRIPT, "lib/render/web/start.js");

void page_add_element(Buffer *out, const char *tag, const char *attributes, Span text) {
    buffer_printf(out, "<%s%s%s>", tag, *attributes != '\0' ? " " : "", attributes);
    while (text.size > 0) {
        unicode_add_xml(out, span_cut(&text, '\n'));
        buffer_text(out, text.size > 0 ? "\n" : "");
    }
    buffer_printf(out, "</%s>\n", tag);
}

/* A config's colours were chosen to go together, so a dark screen changes none of them. */
static const char *colour_scheme(const Visuals *visuals) {
    Visuals usual;
    visuals_default(&usual);
    if (memcmp(visuals->inks, usual.inks, sizeof usual.inks) == 0) {
        return " class=\"adapts\"";
    }
    return rgb_contrast(visuals->inks[INK_BACKGROUND]) != 0 ? " style=\"color-scheme:dark\"" : "";
}

void page_begin(Buffer *out, const char *title, const Visuals *visuals) {
    const Rgb *inks = visuals->inks;
    buffer_printf(out, "<!doctype html>\n<html lang=\"en\"%s>\n", colour_scheme(visuals));
    buffer_text(out, "<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
                     "content=\"width=device-width,initial-scale=1\">\n"
                     "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
                     "'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n<link rel=\"icon\" "
                     "href=\"data:,\">\n");
    page_add_element(out, "title", "", span_of(title));
    buffer_printf(out,
                  "<style>:root{--paper:#%06x;--text:#%06x;--grey:#%06x;--mark:#%06x;--good:#%06x;--bad:#%"
                  "06x}\n%s</style>\n<main>\n",
                  inks[INK_BACKGROUND], inks[INK_TEXT], inks[INK_PEG], inks[INK_HIGHLIGHT], inks[INK_SUCCESS],
                  inks[INK_ERROR], PAGE_STYLE);
}

void page_end(Buffer *out, bool has_player) {
    buffer_text(out, "</main>\n");
    if (has_player) {
        buffer_printf(out, "<style>\n%s</style>\n<template id=\"player\">\n%s</template>\n", PLAYER_STYLE,
                      PLAYER_MARKUP);
        const char *const scripts[] = {RUN_SCRIPT,       BOARD_SCRIPT,      PROCEDURES_SCRIPT, PLACES_SCRIPT,
                                       CALL_BARS_SCRIPT, CODE_PANEL_SCRIPT, SHORTEST_SCRIPT,   HAND_SCRIPT,
                                       ADDRESS_SCRIPT,   PLAYER_SCRIPT,     START_SCRIPT};
        buffer_text(out, "<script>\n\"use strict\";\n");
        for (size_t i = 0; i < LENGTH_OF(scripts); i++) {
            buffer_text(out, scripts[i]);
        }
        buffer_text(out, "</script>\n");
    }
    buffer_text(out, "</html>\n");
}

void page_add_still(Buffer *out, const Stage *stage, const WholeRun *whole) {
    const Plot plot = plot_of(stage, whole);
    const Board *board = &whole->take.start;
    const double top = plot_place(&plot, 0, layout_sky(board->game)).y - 8;
    SvgCanvas svg = svg_canvas(out, stage->visuals);
    buffer_printf(
        out,
        "<svg class=\"board\" role=\"img\" viewBox=\"%g %g %zu %g\" aria-label=\"The board at the fault\">",
        plot.left, top, plot.layout.pitch * board->game.pegs, plot.foot - top);
    plot_board(&plot, &svg.canvas);
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        for (size_t level = 1; level <= board->height[peg]; level++) {
            plot_disk(&plot, &svg.canvas, board->stack[peg][level], plot_place(&plot, peg, level), false);
        }
    }
    plot_refusal(
        &plot, &svg.canvas,
        &(Scene){*board, .has_refused = whole->ending.illegal, .refused = whole->ending.illegal_move});
    buffer_text(out, "</svg>\n");
}
