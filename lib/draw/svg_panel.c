#include "svg_panel.h"


#include "huger/base/unicode.h"
#include "narration.h"

/* In pixels. */
enum {
    PADDING = 24,
    LINE = 22,
    LETTER = 8,
    DISK_HEIGHT = 22,
    GAP = 16,
    LEAST_WIDTH = 520,
    BASE_HEIGHT = 8,
    PEG_WIDTH = 6
};
enum { END_PAUSE_MS = 2500, START_PAUSE_MS = 600 };

typedef struct {
    Buffer *out;
    const Stage *stage;
    const Film *film;
    const Move *moves;
    const char *id;
    size_t least_half;
    size_t growth;
    size_t pitch;
    size_t left;
    size_t width;
    size_t sky;    /* the top of a disk that is on its way across */
    size_t ground; /* the top of the base */
    double delay;
    double duration; /* 0 for a still */
} Panel;

static void lay_out(Panel *panel) {
    const Stage *stage = panel->stage;
    const Game game = panel->film->take.start.game;
    size_t label = 1;
    for (Disk disk = game_largest_disk(game); stage->visuals->labels && game_has_disk(game, disk); disk++) {
        label = MAX(label, unicode_width(name_span(&panel->film->take.names->disks[game.puzzle][disk])));
    }
    panel->least_half = MAX(label * LETTER / 2 + 12, game.size > 4 ? 20 : 32);
    panel->growth = MAX(MIN(90U / game.size, 20), 3);
    panel->pitch = MAX(2 * (panel->least_half + panel->growth * (game.size - 1U)) + GAP,
                       (LEAST_WIDTH - 2U * PADDING) / game.pegs);
    for (size_t peg = 0; peg < game.pegs; peg++) {
        panel->pitch =
            MAX(panel->pitch, unicode_width(name_span(&panel->film->take.names->pegs[peg])) * LETTER + GAP);
    }
    panel->left = PADDING - 2 * LETTER + stage->visuals->offset * LETTER;
    panel->width = panel->left + panel->pitch * game.pegs + PADDING;
    panel->sky = PADDING + LINE + 4;
    panel->ground = panel->sky + ((size_t)game_disk_count(game) + 2) * DISK_HEIGHT - DISK_HEIGHT / 3;
    panel->delay = MAX(stage->visuals->delay_ms, 1);
    panel->duration = panel->film->count == 0
                          ? 0
                          : START_PAUSE_MS + panel->delay * (double)panel->film->count + END_PAUSE_MS;
}

static size_t centre_of(const Panel *panel, size_t peg) {
    return panel->left + peg * panel->pitch + panel->pitch / 2;
}

static size_t top_of(const Panel *panel, size_t level) {
    return panel->ground - level * DISK_HEIGHT;
}

/* When `moves` of them, a fraction too, have been made. */
static double percent(const Panel *panel, double moves) {
    return 100 * (START_PAUSE_MS + moves * panel->delay) / panel->duration;
}

static unsigned ink(const Panel *panel, Ink which) {
    return panel->stage->visuals->inks[which];
}

static void write_text(const Panel *panel, size_t x, size_t y, const char *attributes, Span text) {
    buffer_printf(panel->out, "<text x=\"%zu\" y=\"%zu\"%s>", x, y, attributes);
    unicode_add_xml(panel->out, text);
    buffer_text(panel->out, "</text>\n");
}

/* Opens a group that follows the keyframes of this name, in an animation. */
static void open_group(const Panel *panel, const char *name, unsigned number, const char *timing) {
    buffer_text(panel->out, "<g");
    if (panel->duration > 0) {
        buffer_printf(panel->out, " style=\"animation:%s%s%u %.0fms %s infinite\"", panel->id, name, number,
                      panel->duration, timing);
    }
}

static void write_keyframe(const Panel *panel, double at, size_t x, size_t y) {
    buffer_printf(panel->out, "%.7g%%{transform:translate(%zupx,%zupx)}", at, x, y);
}

static void write_journey(const Panel *panel, Disk disk, size_t x, size_t y) {
    Board board = panel->film->take.start;
    const bool travels = panel->stage->visuals->travel;
    buffer_printf(panel->out, "<style>@keyframes %sd%u{", panel->id, disk);
    write_keyframe(panel, 0, x, y);
    for (size_t i = 0; i < panel->film->count; i++) {
        const Move move = panel->moves[i];
        board_play(&board, &move, 1);
        if (move.disk != disk) {
            continue;
        }
        if (travels) {
            write_keyframe(panel, percent(panel, (double)i), x, y);
            write_keyframe(panel, percent(panel, (double)i + 0.25), x, panel->sky);
            write_keyframe(panel, percent(panel, (double)i + 0.6), centre_of(panel, move.to), panel->sky);
        }
        x = centre_of(panel, move.to);
        y = top_of(panel, board.height[move.to]);
        write_keyframe(panel, percent(panel, (double)i + (travels ? 0.85 : 0)), x, y);
    }
    write_keyframe(panel, 100, x, y);
    buffer_text(panel->out, "}</style>\n");
}

static void write_disk(const Panel *panel, size_t peg, size_t level) {
    const Take *take = &panel->film->take;
    const Visuals *visuals = panel->stage->visuals;
    const Game game = take->start.game;
    const Disk disk = take->start.stack[peg][level];
    const size_t half = panel->least_half + panel->growth * (disk_girth(game, disk) - 1);
    const Rgb colour = visuals_disk_colour(visuals, game.puzzle, disk);
    const bool square = game.puzzle == PUZZLE_HUGER && disk_colour(disk) == COLOUR_BLACK;
    if (panel->duration > 0) {
        write_journey(panel, disk, centre_of(panel, peg), top_of(panel, level));
    }
    open_group(panel, "d", disk, visuals->travel ? "ease-in-out" : "step-end");
    buffer_printf(panel->out,
                  " transform=\"translate(%zu,%zu)\"><rect x=\"-%zu\" y=\"1\" width=\"%zu\" height=\"%d\" "
                  "rx=\"%d\" fill=\"#%06x\"",
                  centre_of(panel, peg), top_of(panel, level), half, 2 * half, DISK_HEIGHT - 2,
                  square ? 3 : DISK_HEIGHT / 2 - 1, colour);
    if (take->has_last && take->last.disk == disk && !panel->film->ending.illegal) {
        buffer_printf(panel->out, " stroke=\"#%06x\" stroke-width=\"3\"", ink(panel, INK_HIGHLIGHT));
    }
    buffer_printf(panel->out, "/><g fill=\"#%06x\">", rgb_contrast(colour));
    if (visuals->labels) {
        write_text(panel, 0, DISK_HEIGHT - 6, " text-anchor=\"middle\" font-weight=\"bold\" font-size=\"13\"",
                   name_span(&panel->film->take.names->disks[game.puzzle][disk]));
    }
    buffer_text(panel->out, "</g></g>\n");
}

static void write_board(const Panel *panel) {
    const Board *start = &panel->film->take.start;
    const size_t tip = panel->sky + DISK_HEIGHT + 4;
    buffer_printf(
        panel->out, "<g fill=\"#%06x\"><rect x=\"%zu\" y=\"%zu\" width=\"%zu\" height=\"%d\" rx=\"4\"/>\n",
        ink(panel, INK_PEG), panel->left, panel->ground, panel->pitch * start->game.pegs, BASE_HEIGHT);
    for (size_t peg = 0; peg < start->game.pegs; peg++) {
        buffer_printf(panel->out, "<rect x=\"%zu\" y=\"%zu\" width=\"%d\" height=\"%zu\" rx=\"3\"/>\n",
                      centre_of(panel, peg) - PEG_WIDTH / 2, tip, PEG_WIDTH,
                      panel->ground - tip + BASE_HEIGHT / 2);
    }
    buffer_text(panel->out, "</g>\n");
    for (size_t peg = 0; peg < start->game.pegs; peg++) {
        write_text(panel, centre_of(panel, peg), panel->ground + BASE_HEIGHT + LINE - 3,
                   " text-anchor=\"middle\"", name_span(&panel->film->take.names->pegs[peg]));
        for (size_t level = 1; level <= start->height[peg]; level++) {
            write_disk(panel, peg, level);
        }
    }
}

static void widen_for(Panel *panel, const char *text) {
    panel->width = MAX(panel->width, panel->left + unicode_width(span_of(text)) * LETTER + PADDING);
}

/* All captions stand in one strip, which slides behind a window one line high. */
static void write_captions(Panel *panel, Narration *narration, size_t top) {
    const Film *film = panel->film;
    if (panel->duration > 0) {
        buffer_printf(panel->out, "<style>@keyframes %sc0{", panel->id);
        for (size_t i = 0; i < film->count; i++) {
            buffer_printf(panel->out, "%.7g%%%s{transform:translateY(-%zupx)}", percent(panel, (double)i),
                          i + 1 == film->count ? ",to" : "", (i + 1) * LINE);
        }
        buffer_text(panel->out, "}</style>\n");
    }
    buffer_printf(panel->out, "<svg y=\"%zu\" height=\"%d\">", top, LINE);
    open_group(panel, "c", 0, "step-end");
    buffer_text(panel->out, ">\n");
    for (size_t i = 0; i <= film->count; i++) {
        if (i > 0) {
            narration_step(narration, &film->take, film->take.done + i, &panel->moves[i - 1]);
        }
        write_text(panel, panel->left, i * LINE + LINE - 6, "", span_of(narration->scene.caption));
        widen_for(panel, narration->scene.caption);
    }
    buffer_text(panel->out, "</g></svg>\n");
}

static void write_refusal(const Panel *panel, const Scene *scene) {
    const Move move = scene->refused;
    const size_t crossed = scene_crossed_peg(scene);
    const size_t y = panel->sky + DISK_HEIGHT - 6;
    buffer_printf(panel->out,
                  "<g fill=\"none\" stroke=\"#%06x\" stroke-width=\"3\" stroke-linecap=\"round\">",
                  ink(panel, INK_ERROR));
    if (move.from != move.to && MAX(move.from, move.to) < scene->board.game.pegs) {
        buffer_printf(panel->out, "<path stroke-dasharray=\"2 7\" d=\"M%zu %zuQ%zu %zu %zu %zu\"/>",
                      centre_of(panel, move.from), y,
                      (centre_of(panel, move.from) + centre_of(panel, move.to)) / 2, y - 32,
                      centre_of(panel, move.to), y);
    }
    if (crossed != PEG_NONE) {
        buffer_printf(panel->out, "<path d=\"M%zu %zul14 14m0-14l-14 14\"/>", centre_of(panel, crossed) - 7,
                      y - 7);
    }
    buffer_text(panel->out, "</g>\n");
}

static void write_ending(Panel *panel, Narration *narration, size_t baseline) {
    const Film *film = panel->film;
    Scene *scene = &narration->scene;
    board_play(&scene->board, panel->moves, (size_t)film->count);
    narration_end(narration, &film->take, film->take.done + film->count, &film->ending);
    if (panel->duration > 0) {
        buffer_printf(panel->out, "<style>@keyframes %se0{0%%{opacity:0}%.7g%%,to{opacity:1}}</style>\n",
                      panel->id, percent(panel, (double)film->count));
    }
    open_group(panel, "e", 0, "step-end");
    buffer_printf(panel->out, " opacity=\"%d\" fill=\"#%06x\">", panel->duration == 0,
                  ink(panel, scene->tone == TONE_ERROR     ? INK_ERROR
                             : scene->tone == TONE_SUCCESS ? INK_SUCCESS
                                                           : INK_TEXT));
    write_text(panel, panel->left, baseline, " font-weight=\"bold\" font-size=\"13\"",
               span_of(scene->message));
    widen_for(panel, scene->message);
    if (scene->has_refused) {
        write_refusal(panel, scene);
    }
    buffer_text(panel->out, "</g>\n");
}

PanelSize svg_panel_write(Buffer *out, const Stage *stage, const Film *film, const Move *moves,
                          const char *id) {
    Panel panel = {out, stage, film, moves, .id = id};
    Narration narration = {0};
    lay_out(&panel);
    narration_begin(&narration, stage, &film->take);
    write_text(&panel, panel.left, PADDING + 10, " font-weight=\"bold\" font-size=\"16\"",
               span_of(narration.scene.title));
    widen_for(&panel, narration.scene.title);
    write_board(&panel);
    const size_t captions = panel.ground + BASE_HEIGHT + LINE + GAP / 2;
    write_captions(&panel, &narration, captions);
    write_ending(&panel, &narration, captions + LINE + LINE - 6);
    narration_free(&narration);
    return (PanelSize){panel.width, captions + LINE + LINE + GAP};
}
