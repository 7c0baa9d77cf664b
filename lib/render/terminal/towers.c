#include "towers.h"

#include <stdio.h>

#include "huger/base/unicode.h"
#include "huger/render/board_layout.h"

enum { SKY_ROWS = 2, GROUND_ROWS = 2, MARGIN = 1 };

/* Where the travelling disk is. */
typedef struct {
    size_t level; /* 0 where there is none */
    size_t centre;
} Flight;

static Span label_of(const Painter *painter, Game game, Disk disk) {
    return painter->visuals->labels ? name_span(&painter->names->disks[game.puzzle][disk]) : span_of("");
}

/* Each size is wider than the last by up to `growth` columns a side. */
static BoardLayout lay_out(const Painter *painter, Game game, size_t growth) {
    size_t label = 0;
    for (Disk disk = game_largest_disk(game); game_has_disk(game, disk); disk++) {
        label = MAX(label, unicode_width(label_of(painter, game, disk)));
    }
    BoardLayout layout = {game, label / 2 + MAX(growth, 1), 0, 0};
    layout.most_half = layout.least_half + growth * (game.size - 1U);
    layout.pitch = 2 * (layout.most_half + MARGIN) + 1;
    for (size_t peg = 0; peg < game.pegs; peg++) {
        layout.pitch = MAX(layout.pitch, unicode_width(name_span(&painter->names->pegs[peg])) + 1) | 1;
    }
    return layout;
}

Extent towers_measure(const Painter *painter, Game game) {
    return (Extent){lay_out(painter, game, game.size > 8 ? 1 : 2).pitch * game.pegs,
                    game_disk_count(game) + SKY_ROWS + GROUND_ROWS};
}

static bool fit(const Painter *painter, Game game, size_t columns, BoardLayout *layout) {
    for (size_t growth = game.size > 8 ? 1 : 2;; growth--) {
        *layout = lay_out(painter, game, growth);
        if (layout->pitch * game.pegs <= columns && growth > 0) {
            return true;
        }
        if (growth == 0) {
            /* Neighbouring sizes now share a width, and only their labels tell them apart. */
            const bool fits = layout->pitch * game.pegs <= columns;
            layout->pitch = (MAX(columns / game.pegs, 2 * MARGIN + 1) - 1) | 1;
            layout->most_half = layout->pitch / 2 - MARGIN;
            return fits && layout->most_half >= layout->least_half + game.size / 4U;
        }
    }
}

static BoardPart part_of(Game game, Disk disk) {
    return game.puzzle == PUZZLE_HANOI         ? PART_HANOI
           : disk_colour(disk) == COLOUR_BLACK ? PART_BLACK
                                               : PART_GARNET;
}

/* Square ends for black and round ones for garnet tell them apart even where colours fail. */
static void draw_body(Pen *pen, Game game, Disk disk, size_t width, bool bold) {
    const Painter *painter = pen->painter;
    const BoardPart part = part_of(game, disk);
    const Span label = label_of(painter, game, disk);
    const size_t filling = width - MIN(width, 2 + unicode_width(label));
    const bool solid = painter->depth != DEPTH_NONE && painter->visuals->characters[part].size == 0;
    const char *fill = solid ? " " : pen_part(pen, part);
    const bool bare = solid && part == PART_HANOI;
    pen_fill(pen, visuals_disk_colour(painter->visuals, game.puzzle, disk));
    if (bold) {
        pen_bold(pen);
    }
    pen_repeat(pen, bare ? " " : part == PART_GARNET ? "(" : "[", 1);
    pen_repeat(pen, fill, filling / 2);
    pen_write(pen, label);
    pen_repeat(pen, fill, filling - filling / 2);
    pen_repeat(pen, bare ? " " : part == PART_GARNET ? ")" : "]", 1);
    pen_plain(pen);
}

static void draw_mark(Pen *pen, Ink ink, const char *mark) {
    pen_ink(pen, ink);
    pen_bold(pen);
    pen_repeat(pen, mark, 1);
    pen_plain(pen);
}

static bool is_refused(const Scene *scene, Disk disk) {
    return scene->has_refused && scene->refused.from < scene->board.game.pegs &&
           board_top(&scene->board, scene->refused.from) == disk;
}

static bool was_just_moved(const Scene *scene, Disk disk) {
    return scene->has_last && !scene->has_refused && scene->last.disk == disk;
}

static void draw_disk(Pen *pen, const BoardLayout *layout, const Scene *scene, Disk disk, size_t centre) {
    const Game game = layout->game;
    const size_t half = layout_half(layout, disk);
    const bool refused = is_refused(scene, disk);
    const bool marked = refused || was_just_moved(scene, disk);
    pen_move_to(pen, centre - half - marked);
    if (marked) {
        draw_mark(pen, refused ? INK_ERROR : INK_HIGHLIGHT, refused ? "!" : pen_glyphs(pen)->pointers[0]);
    }
    draw_body(pen, game, disk, 2 * half + 1, marked);
    if (marked) {
        draw_mark(pen, refused ? INK_ERROR : INK_HIGHLIGHT, refused ? "!" : pen_glyphs(pen)->pointers[1]);
    }
}

static void draw_refused_arc(Pen *pen, const BoardLayout *layout, Move move) {
    if (move.from != move.to && MAX(move.from, move.to) < layout->game.pegs) {
        const size_t left = layout_centre(layout, MIN(move.from, move.to));
        pen_move_to(pen, left);
        pen_ink(pen, INK_ERROR);
        pen_repeat(pen, pen_glyphs(pen)->corners[0], 1);
        pen_repeat(pen, pen_glyphs(pen)->rule, layout_centre(layout, MAX(move.from, move.to)) - left - 1);
        pen_repeat(pen, pen_glyphs(pen)->corners[1], 1);
    }
}

static void draw_level(Pen *pen, const BoardLayout *layout, const Scene *scene, const Board *board,
                       Flight flight, size_t level, bool tips) {
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        const size_t centre = layout_centre(layout, peg);
        if (level <= board->height[peg] || (flight.level == level && flight.centre == centre)) {
            draw_disk(pen, layout, scene,
                      level <= board->height[peg] ? board->stack[peg][level] : scene->last.disk, centre);
            continue;
        }
        pen_move_to(pen, centre);
        if (tips && peg == scene_crossed_peg(scene)) {
            draw_mark(pen, INK_ERROR, pen_glyphs(pen)->cross);
        } else {
            pen_ink(pen, INK_PEG);
            pen_repeat(pen, pen_part(pen, PART_PEG), 1);
            pen_plain(pen);
        }
    }
    pen_end_line(pen);
}

static void draw_as_towers(Pen *pen, const BoardLayout *layout, const Scene *scene, size_t sky) {
    Board board = scene->board;
    Flight flight = {0};
    if (scene->has_last && scene->travel > 0) {
        board_pop(&board, scene->last.to);
        const Spot spot = layout_flight(layout, &scene->board, scene->last, scene->travel);
        flight = (Flight){(size_t)(spot.level + 0.5), (size_t)(spot.across + 0.5)};
    }
    if (flight.level == sky) {
        draw_disk(pen, layout, scene, scene->last.disk, flight.centre);
    } else if (scene->has_refused) {
        draw_refused_arc(pen, layout, scene->refused);
    }
    if (pen->column > 0 || !pen->painter->trimmed) {
        pen_end_line(pen);
    }
    for (size_t level = sky - 1; level > 0; level--) {
        draw_level(pen, layout, scene, &board, flight, level, level == sky - 1);
    }
    pen_move_to(pen, 0);
    pen_ink(pen, INK_PEG);
    pen_repeat(pen, pen_part(pen, PART_BASE), layout->pitch * board.game.pegs);
    pen_end_line(pen);
    for (size_t peg = 0; peg < board.game.pegs; peg++) {
        const Span name = name_span(&pen->painter->names->pegs[peg]);
        pen_move_to(pen, layout_centre(layout, peg) - unicode_width(name) / 2);
        pen_write(pen, name);
    }
    pen_end_line(pen);
}

/* Where a peg's disks do not all fit, those at the bottom are only counted. */
static void draw_as_line(Pen *pen, const Scene *scene, size_t peg) {
    static const char WIDEST_EXTRAS[] = "+64  <X";
    const Board *board = &scene->board;
    size_t first = board->height[peg] + 1U;
    for (size_t used = strlen(WIDEST_EXTRAS); first > 1; first--) {
        used += 2 + unicode_width(label_of(pen->painter, board->game, board->stack[peg][first - 1]));
        if (used > pen_room(pen)) {
            char hidden[sizeof WIDEST_EXTRAS];
            snprintf(hidden, sizeof hidden, "+%u ", (uint8_t)(first - 1));
            pen_write(pen, span_of(hidden));
            break;
        }
    }
    for (size_t level = first; level <= board->height[peg]; level++) {
        const Disk disk = board->stack[peg][level];
        draw_body(pen, board->game, disk, 0, was_just_moved(scene, disk));
        if (is_refused(scene, disk) || was_just_moved(scene, disk)) {
            draw_mark(pen, scene->has_refused ? INK_ERROR : INK_HIGHLIGHT,
                      scene->has_refused ? "!" : pen_glyphs(pen)->pointers[1]);
        }
    }
    if (peg == scene_crossed_peg(scene)) {
        draw_mark(pen, INK_ERROR, pen_glyphs(pen)->cross);
    }
}

static void draw_as_lines(Pen *pen, const Scene *scene) {
    const Name *pegs = pen->painter->names->pegs;
    size_t widest = 0;
    for (size_t peg = 0; peg < scene->board.game.pegs; peg++) {
        widest = MAX(widest, unicode_width(name_span(&pegs[peg])));
    }
    for (size_t peg = 0; peg < scene->board.game.pegs; peg++) {
        pen_move_to(pen, widest - unicode_width(name_span(&pegs[peg])));
        pen_write(pen, name_span(&pegs[peg]));
        pen_ink(pen, INK_PEG);
        pen_repeat(pen, " ", 1);
        pen_repeat(pen, pen_part(pen, PART_PEG), 1);
        pen_plain(pen);
        draw_as_line(pen, scene, peg);
        pen_end_line(pen);
    }
}

void towers_draw(Pen *pen, const Scene *scene, size_t most_rows) {
    const Painter *painter = pen->painter;
    const Game game = scene->board.game;
    size_t tallest = painter->trimmed ? 0 : game_disk_count(game);
    for (size_t peg = 0; peg < game.pegs; peg++) {
        tallest = MAX(tallest, scene->board.height[peg]);
    }
    BoardLayout layout;
    const size_t columns = pen_room(pen) - pen_offset(pen);
    const size_t beside = scene->calls != NULL ? scene->call_columns + CALL_MARGIN : 0;
    if (tallest + SKY_ROWS + GROUND_ROWS <= most_rows && columns > beside &&
        fit(painter, game, columns - beside, &layout)) {
        pen_set_aside(pen, scene, layout.pitch * game.pegs + 2);
        draw_as_towers(pen, &layout, scene, tallest + SKY_ROWS);
        return;
    }
    draw_as_lines(pen, scene);
    /* The innermost calls matter most. */
    pen_set_aside(pen, scene, 0);
    while (pen->aside.size > 0 && span_count(pen->aside, '\n') + game.pegs >= most_rows) {
        span_cut(&pen->aside, '\n');
        pen->aside_begun = true;
    }
    while (pen->aside.size > 0) {
        pen_end_line(pen);
    }
}
