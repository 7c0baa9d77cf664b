#include "huger/render/terminal/painter.h"

#include "huger/base/unicode.h"
#include "towers.h"

enum { MESSAGE_ROWS = 2, WIDEST_BAR = 72 };

static size_t rows_around_board(const Scene *scene) {
    return (scene->title != NULL ? 1U : 0) + (scene->caption != NULL ? 2U + MESSAGE_ROWS : 0) +
           (scene->footer != NULL ? 2U : 0);
}

Extent painter_measure(const Painter *painter, const Scene *scene) {
    const Extent board = towers_measure(painter, scene->board.game);
    return (Extent){board.columns + painter->visuals->offset +
                        (scene->calls != NULL ? scene->call_columns + CALL_MARGIN : 0),
                    board.rows + rows_around_board(scene)};
}

static void write_line(Pen *pen, const char *text, bool bold) {
    if (*text != '\0') {
        pen_move_to(pen, 0);
    }
    if (bold) {
        pen_bold(pen);
    }
    pen_write(pen, span_of(text));
    pen_end_line(pen);
}

static void write_message(Pen *pen, const Scene *scene, size_t least_rows) {
    static const Ink INKS[] = {[TONE_PLAIN] = INK_PEG,
                               [TONE_SUCCESS] = INK_SUCCESS,
                               [TONE_ERROR] = INK_ERROR,
                               [TONE_NOTICE] = INK_HIGHLIGHT};
    const Glyphs *glyphs = pen_glyphs(pen);
    const bool signed_off = pen->painter->visuals->charset == CHARSET_UNICODE &&
                            (scene->tone == TONE_SUCCESS || scene->tone == TONE_ERROR);
    Span rest = span_of(scene->message != NULL ? scene->message : "");
    for (size_t row = 0; row < MESSAGE_ROWS && (rest.size > 0 || row < least_rows); row++) {
        if (rest.size > 0) {
            pen_move_to(pen, 0);
            pen_ink(pen, INKS[scene->tone]);
            pen_bold(pen);
            pen_repeat(pen,
                       row > 0                       ? " "
                       : scene->tone == TONE_SUCCESS ? glyphs->tick
                                                     : glyphs->cross,
                       signed_off);
            pen_repeat(pen, " ", signed_off);
            pen_write(pen, row + 1 < MESSAGE_ROWS ? take_words(&rest, pen_room(pen)) : rest);
        }
        pen_end_line(pen);
    }
}

static void write_bar(Pen *pen, double progress) {
    pen_move_to(pen, 0);
    const size_t width = MIN(pen_room(pen), WIDEST_BAR);
    const size_t done = (size_t)(progress * (double)width);
    pen_ink(pen, INK_HIGHLIGHT);
    pen_repeat(pen, pen_glyphs(pen)->bar[0], done);
    pen_ink(pen, INK_PEG);
    pen_repeat(pen, pen_glyphs(pen)->bar[1], width - done);
    pen_end_line(pen);
}

size_t painter_paint(const Painter *painter, const Scene *scene, Buffer *out) {
    Pen pen = {painter, out, .lines = 0};
    const size_t rows = painter->room.rows > 0 ? painter->room.rows : SIZE_MAX;
    const size_t around = rows_around_board(scene);
    const bool cramped = rows < around + scene->board.game.pegs;
    if (scene->title != NULL && !cramped) {
        write_line(&pen, scene->title, true);
    }
    towers_draw(&pen, scene, rows - MIN(around, rows));
    if (scene->caption != NULL) {
        if (!cramped) {
            pen_end_line(&pen);
        }
        write_line(&pen, scene->caption, false);
        write_message(&pen, scene, scene->footer != NULL && !cramped ? MESSAGE_ROWS : 0);
    }
    if (scene->footer != NULL) {
        write_bar(&pen, scene->progress);
        write_line(&pen, scene->footer, false);
    }
    return pen.lines;
}

size_t painter_paint_text(const Painter *painter, const char *const *lines, Buffer *out) {
    Pen pen = {painter, out, .lines = 0};
    for (const char *const *line = lines; *line != NULL; line++) {
        write_line(&pen, *line, line == lines);
    }
    return pen.lines;
}
