/* One SVG file, with a panel for each run. It is animated by CSS alone, so that it plays in an <img>, and a
 * program that knows no animation shows each run's start. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/render/image/svg_canvas.h"

#define TRAVEL_SHARE 0.85

typedef struct {
    SvgCanvas svg;
    Plot plot;
    const WholeRun *whole;
    uint32_t id; /* keeps its animations apart from others', where two files are pasted into one page */
    double delay;
    double duration;
} Panel;

/* When `moves` of them, a fraction too, have been made. */
static double percent(const Panel *panel, double moves) {
    return 100 * (START_PAUSE_MS + moves * panel->delay) / panel->duration;
}

static void write_keyframe(const Panel *panel, double at, Point point) {
    buffer_printf(panel->svg.out, "%.7g%%{transform:translate(%gpx,%gpx)}", at, point.x, point.y);
}

static void write_disk(Panel *panel, Disk disk, Point start) {
    Buffer *out = panel->svg.out;
    Board board = panel->whole->take.start;
    const bool travels = panel->plot.visuals->travel;
    const double shares[] = {0, RISEN, CROSSED, 1};
    Point at = start;
    buffer_printf(out, "<style>@keyframes h%xd%u{", panel->id, disk);
    for (size_t i = 0; i < panel->whole->count; i++) {
        const Move move = panel->whole->moves[i];
        board_play(&board, &move, 1);
        for (size_t k = travels ? 0 : LENGTH_OF(shares) - 1; move.disk == disk && k < LENGTH_OF(shares);
             k++) {
            at = plot_point(&panel->plot, layout_flight(&panel->plot.layout, &board, move, shares[k]));
            write_keyframe(panel, percent(panel, (double)i + (travels ? TRAVEL_SHARE * shares[k] : 0)), at);
        }
    }
    write_keyframe(panel, 0, start);
    write_keyframe(panel, 100, at);
    buffer_printf(
        out, "}</style>\n<g style=\"animation:h%xd%u %.0fms %s infinite\" transform=\"translate(%g,%g)\">",
        panel->id, disk, panel->duration, travels ? "ease-in-out" : "step-end", start.x, start.y);
    plot_disk(&panel->plot, &panel->svg.canvas, disk, (Point){0, 0}, false);
    buffer_text(out, "</g>\n");
}

/* The words of the start, of a move and of the end each show for a time of their own. */
static void open_words(const Panel *panel, char kind, double from_ms) {
    buffer_printf(panel->svg.out,
                  "<g opacity=\"%d\" style=\"animation:h%x%c %.0fms %.0fms step-end infinite\">", kind == 's',
                  panel->id, kind, panel->duration, from_ms);
}

static void write_animation(Panel *panel, const Stage *stage, Narration *narration) {
    const WholeRun *whole = panel->whole;
    Canvas *canvas = &panel->svg.canvas;
    Buffer *out = panel->svg.out;
    const Scene *scene = &narration->scene;
    whole_run_begin(stage, whole, narration);
    plot_title(&panel->plot, canvas, scene);
    plot_board(&panel->plot, canvas);
    for (size_t peg = 0; peg < scene->board.game.pegs; peg++) {
        for (size_t level = 1; level <= scene->board.height[peg]; level++) {
            write_disk(panel, scene->board.stack[peg][level], plot_place(&panel->plot, peg, level));
        }
    }
    const double lengths[] = {START_PAUSE_MS, panel->delay, END_PAUSE_MS};
    for (size_t i = 0; i < LENGTH_OF(lengths); i++) {
        buffer_printf(out, "<style>@keyframes h%x%c{0%%{opacity:1}%.7g%%,to{opacity:0}}</style>\n", panel->id,
                      "sme"[i], 100 * lengths[i] / panel->duration);
    }
    for (size_t i = 0; i <= whole->count; i++) {
        if (i > 0) {
            narration_step(narration, &whole->take, whole->take.done + i, &whole->moves[i - 1]);
        }
        open_words(panel, i == 0 ? 's' : 'm', i == 0 ? 0 : START_PAUSE_MS + (double)(i - 1) * panel->delay);
        plot_words(&panel->plot, canvas, scene);
        buffer_text(out, "</g>");
    }
    whole_run_end(stage, whole, narration);
    open_words(panel, 'e', panel->duration - END_PAUSE_MS);
    plot_words(&panel->plot, canvas, scene);
    plot_refusal(&panel->plot, canvas, scene);
    plot_message(&panel->plot, canvas, scene);
    buffer_text(out, "</g>\n");
}

static char *write_file(const Stage *stage, const WholeRun *runs, size_t count) {
    Buffer *out = &stage->sink->buffer;
    Buffer panels = {0};
    Buffer title = {0}; /* what a screen reader says in place of the picture */
    Narration narration = {0};
    const Scene *scene = &narration.scene;
    size_t width = 0;
    size_t height = 0;
    for (const WholeRun *whole = runs; whole < runs + count; whole++) {
        const double delay = MAX(stage->visuals->delay_ms, 1);
        uint64_t hash = span_hash(stage->visuals->delay_ms + height,
                                  (Span){(const char *)whole->moves, whole->count * sizeof(Move)});
        hash = span_hash(hash, (Span){(const char *)whole->take.start.height, MAX_PEGS});
        Panel panel = {svg_canvas(&panels, stage->visuals),
                       plot_of(stage, whole),
                       whole,
                       (uint32_t)(hash >> 40),
                       delay,
                       START_PAUSE_MS + delay * (double)whole->count + END_PAUSE_MS};
        buffer_printf(&panels, "<g transform=\"translate(0,%zu)\">\n", height);
        if (whole->count > 0) {
            write_animation(&panel, stage, &narration);
        } else {
            whole_run_end(stage, whole, &narration);
            plot_scene(&panel.plot, &panel.svg.canvas, scene);
        }
        buffer_text(&panels, "</g>\n");
        buffer_printf(&title, "%s. %s%s%s ", scene->title, whole->take.still ? scene->caption : "",
                      whole->take.still ? ". " : "", scene->message);
        width = MAX(width, panel.plot.width);
        height += panel.plot.height;
    }
    const Rgb *inks = stage->visuals->inks;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%zu\" height=\"%zu\" "
                  "viewBox=\"0 0 %zu %zu\" font-family=\"system-ui,sans-serif\" fill=\"#%06x\">\n<title>",
                  width, height, width, height, inks[INK_TEXT]);
    unicode_add_xml(out, span_trim(buffer_span(&title)));
    /* A card of its own, as an <img> cannot know the colour of its page. */
    buffer_printf(out,
                  "</title>\n<rect x=\".5\" y=\".5\" width=\"%zu\" height=\"%zu\" rx=\"%d\" fill=\"#%06x\" "
                  "stroke=\"#%06x\" stroke-opacity=\".4\"/>\n",
                  width - 1, height - 1, CARD_RADIUS, inks[INK_BACKGROUND], inks[INK_PEG]);
    buffer_add(out, buffer_span(&panels));
    buffer_text(out, "</svg>\n");
    buffer_free(&panels);
    buffer_free(&title);
    narration_free(&narration);
    return NULL;
}

Show *show_svg(const Stage *stage) {
    static const BufferedFormat FORMAT = {"an SVG", MAX_PICTURE_MOVES, MAX_PICTURE_RUNS, false, write_file};
    return show_buffered(stage, &FORMAT);
}
