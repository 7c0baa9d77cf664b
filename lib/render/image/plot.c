#include <sys/param.h>

#include "huger/base/unicode.h"
#include "huger/render/image/plot.h"

/* In pixels. LETTER is as wide as a letter gets, on the whole, in any likely font. */
enum {
    PADDING = 24,
    LINE = 22,
    LETTER = 8,
    GAP = 16,
    LEAST_WIDTH = 520,
    BASE_HEIGHT = 8,
    PEG_WIDTH = 6,
    ARC_DEPTH = 8,
    ARROW_HEAD = 7,
    TYPE = 14,
    SMALL_TYPE = 13,
    LARGE_TYPE = 16
};

void whole_run_begin(const Stage *stage, const WholeRun *whole, Narration *narration) {
    narration_begin(narration, stage, &whole->take, stage->calls ? &whole->lineage : NULL);
}

void whole_run_end(const Stage *stage, const WholeRun *whole, Narration *narration) {
    whole_run_begin(stage, whole, narration);
    board_play(&narration->scene.board, whole->moves, whole->count);
    if (whole->count > 0) {
        narration_step(narration, &whole->take, whole->take.done + whole->count,
                       &whole->moves[whole->count - 1]);
    }
    narration_end(narration, &whole->take, whole->take.done + whole->count, &whole->ending);
}

static size_t widest(const Name *names, size_t count) {
    size_t width = 1;
    for (size_t i = 0; i < count; i++) {
        width = MAX(width, unicode_width(name_span(&names[i])));
    }
    return width;
}

Plot plot_of(const Stage *stage, const WholeRun *whole) {
    const Game game = whole->take.start.game;
    const Names *names = whole->take.names;
    const size_t label = widest(&names->disks[game.puzzle][game_largest_disk(game)], game_disk_count(game));
    const size_t peg_name = widest(names->pegs, game.pegs);
    Plot plot = {
        stage->visuals, &whole->take,
        .layout = {game, MAX((stage->visuals->labels ? label : 1) * LETTER / 2 + 12, game.size > 4 ? 20 : 32),
                   0, 0}};
    BoardLayout *layout = &plot.layout;
    layout->most_half = layout->least_half + MAX(MIN(90U / game.size, 20), 3) * (size_t)(game.size - 1U);
    layout->pitch =
        MAX(MAX(2 * layout->most_half, peg_name * LETTER) + GAP, (LEAST_WIDTH - 2U * PADDING) / game.pegs);
    const size_t left = PADDING - 2 * LETTER + stage->visuals->offset * LETTER;
    const size_t ground = PADDING + LINE + 4 + layout_sky(game) * DISK_HEIGHT;
    const size_t foot =
        ground + BASE_HEIGHT + LINE + GAP / 2 + (game.barred != 0 ? ARC_DEPTH * game.pegs : 0);
    const size_t right = left + layout->pitch * game.pegs;

    Narration narration = {0};
    whole_run_end(stage, whole, &narration);
    const Scene *scene = &narration.scene;
    const size_t words = MAX(unicode_width(span_of(scene->caption)) + label + 2 * peg_name,
                             unicode_width(span_of(scene->title)) * 5 / 4);
    plot.width = MAX(right + (scene->calls != NULL ? PADDING + scene->call_columns * LETTER : 0),
                     left + words * LETTER) +
                 PADDING;
    plot.message_columns = (plot.width - left - PADDING) / LETTER;
    plot.height = foot + 2 * (size_t)LINE + GAP;
    for (Span rest = span_of(scene->message); take_words(&rest, plot.message_columns), rest.size > 0;) {
        plot.height += LINE;
    }
    narration_free(&narration);
    plot.left = (double)left;
    plot.ground = (double)ground;
    plot.foot = (double)foot;
    plot.calls_left = (double)(right + PADDING);
    return plot;
}

Point plot_point(const Plot *plot, Spot spot) {
    return (Point){plot->left + spot.across, plot->ground - spot.level * DISK_HEIGHT};
}

Point plot_place(const Plot *plot, size_t peg, size_t level) {
    return plot_point(plot, (Spot){(double)layout_centre(&plot->layout, peg), (double)level});
}

static Rgb ink(const Plot *plot, Ink which) {
    return plot->visuals->inks[which];
}

/* Between the pegs' names, or under those that it passes. */
static void plot_allowed_move(const Plot *plot, Canvas *canvas, size_t from, size_t to) {
    const size_t apart = from < to ? to - from : from - to;
    const double way = from < to ? 1 : -1;
    const size_t name = widest(plot->take->names->pegs, plot->layout.game.pegs) * LETTER;
    const double margin =
        apart == 1 ? MIN((double)name / 2 + GAP, (double)plot->layout.pitch / 2 - ARROW_HEAD) : ARROW_HEAD;
    const double y = plot->ground + BASE_HEIGHT + (apart == 1 ? LINE - 8 : LINE + 4);
    const Point tail = {plot_place(plot, from, 0).x + way * margin, y};
    const Point tip = {plot_place(plot, to, 0).x - way * margin, y};
    const Point bend = {(tail.x + tip.x) / 2, apart == 1 ? y : y + 2.0 * ARC_DEPTH * (double)apart};
    canvas->curve(canvas, (Point[]){tail, bend, tip}, 1.5, false, ink(plot, INK_PEG));
    const double slope = (bend.y - tip.y) / ((tip.x - bend.x) * way);
    for (int side = -1; side <= 1; side += 2) {
        const Point barb = {tip.x - way * ARROW_HEAD, tip.y + (slope + 0.6 * side) * ARROW_HEAD};
        canvas->curve(canvas, (Point[]){barb, barb, tip}, 1.5, false, ink(plot, INK_PEG));
    }
}

void plot_board(const Plot *plot, Canvas *canvas) {
    const Game game = plot->layout.game;
    const Rgb grey = ink(plot, INK_PEG);
    canvas->box(canvas, (Point){plot->left, plot->ground},
                (Point){(double)(plot->layout.pitch * game.pegs), BASE_HEIGHT}, BASE_HEIGHT / 2.0, grey,
                grey);
    for (size_t peg = 0; peg < game.pegs; peg++) {
        const Point tip = plot_place(plot, peg, layout_sky(game) - 1);
        canvas->box(canvas, (Point){tip.x - PEG_WIDTH / 2.0, tip.y + 4},
                    (Point){PEG_WIDTH, plot->ground - tip.y}, PEG_WIDTH / 2.0, grey, grey);
        canvas->text(canvas, (Point){tip.x, plot->ground + BASE_HEIGHT + LINE - 3},
                     name_span(&plot->take->names->pegs[peg]), TYPE, TEXT_CENTRED, ink(plot, INK_TEXT));
        for (size_t to = 0; game.barred != 0 && to < game.pegs; to++) {
            if (to != peg && (game.barred & move_bit(peg, to)) == 0) {
                plot_allowed_move(plot, canvas, peg, to);
            }
        }
    }
}

void plot_title(const Plot *plot, Canvas *canvas, const Scene *scene) {
    canvas->text(canvas, (Point){plot->left, PADDING + 10}, span_of(scene->title), LARGE_TYPE, TEXT_BOLD,
                 ink(plot, INK_TEXT));
}

/* Square ends for black and round ones for garnet tell them apart even where colours fail. */
void plot_disk(const Plot *plot, Canvas *canvas, Disk disk, Point at, bool marked) {
    const Puzzle puzzle = plot->layout.game.puzzle;
    const double half = (double)layout_half(&plot->layout, disk);
    const Rgb colour = visuals_disk_colour(plot->visuals, puzzle, disk);
    const bool square = puzzle == PUZZLE_HUGER && disk_colour(disk) == COLOUR_BLACK;
    canvas->box(canvas, (Point){at.x - half, at.y + 1}, (Point){2 * half, DISK_HEIGHT - 2},
                square ? 3 : DISK_HEIGHT / 2.0 - 1, colour, marked ? ink(plot, INK_HIGHLIGHT) : colour);
    if (plot->visuals->labels) {
        canvas->text(canvas, (Point){at.x, at.y + DISK_HEIGHT - 6},
                     name_span(&plot->take->names->disks[puzzle][disk]), SMALL_TYPE, TEXT_BOLD | TEXT_CENTRED,
                     rgb_contrast(colour));
    }
}

void plot_words(const Plot *plot, Canvas *canvas, const Scene *scene) {
    canvas->text(canvas, (Point){plot->left, plot->foot + LINE - 6}, span_of(scene->caption), TYPE,
                 TEXT_PLAIN, ink(plot, INK_TEXT));
    const Rgb mark = ink(plot, scene->departed ? INK_ERROR : INK_HIGHLIGHT);
    Span rest = span_of(scene->calls != NULL ? scene->calls : "");
    for (size_t row = 0; rest.size > 0; row++) {
        const Span line = span_cut(&rest, '\n');
        const bool current = row > 0 && rest.size == 0;
        const Point at = {plot->calls_left + (row > 0 ? 12 : 0),
                          PADDING + LINE + GAP + (double)row * DISK_HEIGHT};
        if (row > 0) {
            const Rgb bar = current ? mark : ink(plot, INK_PEG);
            canvas->box(canvas, (Point){plot->calls_left, at.y - 14},
                        (Point){current ? 6 : 2, DISK_HEIGHT - 4}, 1, bar, bar);
        }
        canvas->text(canvas, at, line, SMALL_TYPE, current ? TEXT_BOLD : TEXT_PLAIN,
                     row > 0           ? ink(plot, INK_TEXT)
                     : scene->departed ? mark
                                       : ink(plot, INK_PEG));
    }
}

void plot_refusal(const Plot *plot, Canvas *canvas, const Scene *scene) {
    const Move move = scene->refused;
    const Game game = scene->board.game;
    const size_t crossed = scene_crossed_peg(scene);
    const double y = plot_place(plot, 0, layout_sky(game)).y + DISK_HEIGHT - 6;
    if (scene->has_refused && move.from != move.to && MAX(move.from, move.to) < game.pegs) {
        const double ends[] = {plot_place(plot, move.from, 0).x, plot_place(plot, move.to, 0).x};
        canvas->curve(canvas, (Point[]){{ends[0], y}, {(ends[0] + ends[1]) / 2, y - 32}, {ends[1], y}}, 3,
                      true, ink(plot, INK_ERROR));
    }
    for (int slant = -7; crossed != PEG_NONE && slant <= 7; slant += 14) {
        const double x = plot_place(plot, crossed, 0).x;
        canvas->curve(canvas, (Point[]){{x - 7, y - slant}, {x, y}, {x + 7, y + slant}}, 3, false,
                      ink(plot, INK_ERROR));
    }
}

void plot_message(const Plot *plot, Canvas *canvas, const Scene *scene) {
    const Rgb colour = ink(plot, scene->tone == TONE_ERROR     ? INK_ERROR
                                 : scene->tone == TONE_SUCCESS ? INK_SUCCESS
                                                               : INK_TEXT);
    Span rest = span_of(scene->message != NULL ? scene->message : "");
    for (size_t row = 2; rest.size > 0; row++) {
        canvas->text(canvas, (Point){plot->left, plot->foot + (double)row * LINE - 6},
                     take_words(&rest, plot->message_columns), SMALL_TYPE, TEXT_BOLD, colour);
    }
}

void plot_scene(const Plot *plot, Canvas *canvas, const Scene *scene) {
    const Board *board = &scene->board;
    plot_title(plot, canvas, scene);
    plot_board(plot, canvas);
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        for (size_t level = 1; level <= board->height[peg]; level++) {
            const Disk disk = board->stack[peg][level];
            const bool moved = scene->has_last && scene->last.disk == disk;
            const Point at =
                moved && scene->travel > 0
                    ? plot_point(plot, layout_flight(&plot->layout, board, scene->last, scene->travel))
                    : plot_place(plot, peg, level);
            plot_disk(plot, canvas, disk, at,
                      moved && plot->take->still && !scene->has_refused && scene->tone != TONE_SUCCESS);
        }
    }
    plot_words(plot, canvas, scene);
    plot_refusal(plot, canvas, scene);
    plot_message(plot, canvas, scene);
}
