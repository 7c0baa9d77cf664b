/* Takes the pictures out of a window, so that the wording is learned from its other lines alone. */
#include "huger/read/pictures/picture_learner.h"

#include "level.h"

enum { MOST_GAMES = 12 };

static bool may_tell_a_move(Span piece, const PictureStyle *drawing, Screen *screen) {
    if (screen_is_jump(piece, drawing->painted)) {
        return false;
    }
    /* A painted piece is only a scrap of a row, so it cannot be held against the drawing. */
    if (drawing->painted) {
        return strip_gives_direction(screen_show_line(screen, piece));
    }
    const Level level = level_of_line(drawing, screen, piece);
    return level.kind == LEVEL_TEXT || level.has_caption;
}

static void erase_game(Span text, const PictureStyle *drawing, char *copy) {
    Screen *screen = screen_new(false);
    while (text.size > 0) {
        const Span piece = screen_piece(text, drawing->painted);
        if (!may_tell_a_move(piece, drawing, screen)) {
            memset(copy, ' ', piece.size);
            copy[piece.size - 1] = '\n';
        }
        copy += piece.size;
        text = span_after(text, piece.size);
    }
    screen_free(screen);
}

void pictures_erase(Span window, Pictures pictures, char *copy) {
    const char *start = window.data;
    for (size_t games = 1; pictures.frames > 0; games++) {
        Pictures next = {0};
        if (pictures.end != NULL && !pictures.drawing.painted && games < MOST_GAMES) {
            next = pictures_learn_next(span_between(pictures.end, span_end(window)), pictures.effort);
        }
        const char *end = next.frames > 0 ? next.first : span_end(window);
        erase_game(span_between(start, end), &pictures.drawing, copy + (start - window.data));
        start = end;
        pictures = next;
    }
}
