#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/embed.h"
#include "huger/base/json.h"
#include "huger/base/unicode.h"
#include "huger/render/image/svg_canvas.h"
#include "huger/render/web/page.h"
#include "huger/text/transcript.h"

EMBED(PAGE_STYLE, "lib/render/web/page.css");
EMBED(PLAYER_MARKUP, "lib/render/web/player.html");
EMBED(PLAYER_SCRIPT, "lib/render/web/player.js");

enum { FIRST_MOVE_CODE = '?' }; /* a move is one character, counted from here */

void page_add_element(Buffer *out, const char *tag, const char *attributes, Span text) {
    buffer_printf(out, "<%s%s%s>", tag, *attributes != '\0' ? " " : "", attributes);
    while (text.size > 0) {
        unicode_add_xml(out, span_cut(&text, '\n'));
        buffer_text(out, text.size > 0 ? "\n" : "");
    }
    buffer_printf(out, "</%s>\n", tag);
}

void page_begin(Buffer *out, const char *title, const Visuals *visuals) {
    const Rgb *inks = visuals->inks;
    buffer_text(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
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

void page_end(Buffer *out) {
    buffer_printf(out, "</main>\n<template id=\"player\">\n%s</template>\n<script>\n%s</script>\n</html>\n",
                  PLAYER_MARKUP, PLAYER_SCRIPT);
}

static void open_board(Buffer *out, const Plot *plot, const char *attributes) {
    const double top = plot_place(plot, 0, layout_sky(plot->layout.game)).y - 8;
    buffer_printf(out, "<svg class=\"board\" role=\"img\" viewBox=\"%g %g %zu %g\" %s>", plot->left, top,
                  plot->layout.pitch * plot->layout.game.pegs, plot->foot - top, attributes);
}

static void add_board(Buffer *out, const Stage *stage, const WholeRun *whole, const Plot *plot,
                      bool is_still) {
    SvgCanvas svg = svg_canvas(out, stage->visuals);
    const Board *start = &whole->take.start;
    open_board(out, plot, is_still ? "aria-label=\"The board at the fault\"" : "hidden");
    plot_board(plot, &svg.canvas);
    for (size_t peg = 0; peg < start->game.pegs; peg++) {
        for (size_t level = 1; level <= start->height[peg]; level++) {
            const Point at = plot_place(plot, peg, level);
            buffer_printf(out, "<g class=\"disk\" transform=\"translate(%g,%g)\">", at.x, at.y);
            plot_disk(plot, &svg.canvas, start->stack[peg][level], (Point){0, 0}, false);
            buffer_text(out, "</g>");
        }
    }
    buffer_text(out, "<g class=\"refusal\">");

    Narration narration = {0};
    whole_run_end(stage, whole, &narration);
    plot_refusal(plot, &svg.canvas, &narration.scene);
    narration_free(&narration);
    buffer_text(out, "</g></svg>\n");
}

void page_add_still(Buffer *out, const Stage *stage, const WholeRun *whole) {
    const Plot plot = plot_of(stage, whole);
    add_board(out, stage, whole, &plot, true);
}

static void add_text(Buffer *out, const char *lead, Span text) {
    buffer_text(out, lead);
    json_add_string(out, text);
}

/* A node is [call, moves, children], and the root comes last. Counts are strings, as they may pass 2^53. */
static void add_plan(Buffer *out, const Plan *plan, const Names *names) {
    Buffer call = {0};
    buffer_text(out, ",\"plan\":[");
    for (const PlanNode *node = plan->nodes; node <= plan->nodes + plan->root; node++) {
        call.size = 0;
        if (node->call.kind > CALL_SEQUENCE) {
            transcript_describe_call(&call, names, node->call);
        }
        add_text(out, node > plan->nodes ? ",[" : "[", buffer_span(&call));
        buffer_printf(out, ",\"%" PRIu64 "\",[", node->length);
        for (uint32_t i = 0; i < node->child_count; i++) {
            buffer_printf(out, i > 0 ? ",%u" : "%u", plan->children[node->first_child + i]);
        }
        buffer_text(out, "]]");
    }
    buffer_char(out, ']');
    buffer_free(&call);
}

static void add_pegs(Buffer *out, const WholeRun *whole, const Plot *plot) {
    const Board *start = &whole->take.start;
    buffer_printf(out, ",\"ground\":%g,\"rise\":%d,\"sky\":%zu,\"pegs\":[", plot->ground, DISK_HEIGHT,
                  layout_sky(start->game));
    for (size_t peg = 0; peg < start->game.pegs; peg++) {
        add_text(out, peg > 0 ? ",{\"name\":" : "{\"name\":", name_span(&whole->take.names->pegs[peg]));
        buffer_printf(out, ",\"x\":%g,\"disks\":[", plot_place(plot, peg, 0).x);
        for (size_t level = 1; level <= start->height[peg]; level++) {
            add_text(out, level > 1 ? "," : "",
                     name_span(&whole->take.names->disks[start->game.puzzle][start->stack[peg][level]]));
        }
        buffer_text(out, "]}");
    }
    buffer_char(out, ']');
}

static void add_run(Buffer *out, const Stage *stage, const WholeRun *whole, const Plot *plot) {
    const ShownPart *take = &whole->take;
    Narration narration = {0};
    whole_run_end(stage, whole, &narration);
    add_text(out, "{\"title\":", span_of(narration.scene.title));
    add_text(out, ",\"message\":", span_of(narration.scene.message));
    buffer_printf(out,
                  ",\"solved\":%d,\"illegal\":%d,\"before\":\"%" PRIu64 "\",\"last\":\"%" PRIu64
                  "\",\"departure\":\"%" PRIu64 "\"",
                  whole->ending.solved, whole->ending.illegal, take->done,
                  take->last_step.known && take->last_step.value > take->done + whole->count
                      ? take->last_step.value
                      : take->done + whole->count,
                  whole->lineage.departure);
    if (whole->ending.failed) {
        buffer_printf(out, ",\"fault\":\"%" PRIu64 "\"", whole->ending.fault_step);
    }
    add_pegs(out, whole, plot);
    const Plan *plan = call_stack_plan(&narration.stack, stage->solver, &whole->lineage);
    if (plan != NULL) {
        add_plan(out, plan, take->names);
    }
    narration_free(&narration);
    Buffer codes = {0};
    buffer_text(out, ",\"lines\":[");
    for (size_t i = 0; i < whole->count; i++) {
        buffer_char(&codes, (char)(FIRST_MOVE_CODE + whole->moves[i].from * MAX_PEGS + whole->moves[i].to));
        if (whole->lines != NULL) {
            buffer_printf(out, i > 0 ? ",%" PRIu64 : "%" PRIu64, whole->lines[i]);
        }
    }
    add_text(out, "],\"moves\":", buffer_span(&codes));
    buffer_char(out, '}');
    buffer_free(&codes);
}

void page_add_player(Buffer *out, const Stage *stage, const WholeRun *runs, size_t count,
                     PlayerOpening opening) {
    Buffer data = {0};
    buffer_printf(&data,
                  "{\"delay\":%u,\"travel\":%d,\"calls\":%d,\"run\":%zu,\"atFault\":%d,\"firstLine\":%" PRIu64
                  ",\"faultLine\":%" PRIu64,
                  stage->visuals->delay_ms, stage->visuals->travel, opening.shows_calls, opening.whole,
                  opening.at_fault, opening.first_line, opening.fault_line);
    add_text(&data, ",\"text\":", opening.text);
    buffer_text(out, "<section class=\"player\" aria-label=\"Player\">\n");
    for (size_t i = 0; i < count; i++) {
        const Plot plot = plot_of(stage, &runs[i]);
        add_board(out, stage, &runs[i], &plot, false);
        buffer_text(&data, i > 0 ? "," : ",\"runs\":[");
        add_run(&data, stage, &runs[i], &plot);
    }
    /* No text can end the element, once every < is escaped. */
    buffer_text(out, "<script type=\"application/json\">");
    for (Span rest = buffer_span(&data); rest.size > 0;) {
        buffer_add(out, span_cut(&rest, '<'));
        buffer_text(out, rest.size > 0 ? "\\u003c" : "");
    }
    buffer_text(out, "]}</script>\n<noscript>The player needs JavaScript.</noscript></section>\n");
    buffer_free(&data);
}

static char *write_file(const Stage *stage, const WholeRun *runs, size_t count) {
    Buffer *out = &stage->sink->buffer;
    Narration narration = {0};
    whole_run_begin(stage, runs, &narration);
    page_begin(out, narration.scene.title, stage->visuals);
    page_add_player(out, stage, runs, count, (PlayerOpening){.text = span_of(""), .shows_calls = true});
    page_end(out);
    narration_free(&narration);
    return NULL;
}

Show *show_html(const Stage *stage) {
    static const BufferedFormat FORMAT = {"a page", MAX_PAGE_MOVES, MAX_PAGE_RUNS, true, write_file};
    return show_buffered(stage, &FORMAT);
}
