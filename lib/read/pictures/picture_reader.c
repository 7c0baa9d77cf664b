/* Pictures come in two ways. Most are printed as lines, and are read a row at a time. Others are painted on a
 * screen, which is then looked at after each piece. Either way, the frames go to the film. */
#include "huger/read/pictures/picture_reader.h"

#include "film.h"
#include "huger/base/memory.h"
#include "huger/input/glyphs.h"
#include "huger/read/look_ahead.h"
#include "huger/read/pictures/picture_learner.h"
#include "level_memo.h"

#include <stdlib.h>

enum { WINDOW_BYTES = 64 * 1024, MOST_VAIN_SEARCHES = 16, MOST_AT_ONCE = 128 * 1024 };

struct PictureReader {
    Film film;
    Screen *screen;

    /* These are for printed lines. */
    LevelMemo memo;
    bool picture_has_begun;
    size_t vain_searches; /* for another game's drawing */
    PictureStyle next_drawing;
    uint64_t next_drawing_at; /* its offset in the source; 0 for none */

    /* These are for a painted screen. */
    Level levels[SCREEN_ROWS];
    Screen *screen_for_words;
    bool has_ended;
};

PictureReader *picture_reader_new(const Reading *reading) {
    PictureReader *reader = memory_zeroed(1, sizeof *reader);
    film_start(&reader->film, reading);
    reader->screen = screen_new(reading->drawing.painted);
    reader->screen_for_words = screen_new(false);
    return reader;
}

void picture_reader_free(PictureReader *reader) {
    if (reader == NULL) {
        return;
    }
    film_free(&reader->film);
    screen_free(reader->screen);
    screen_free(reader->screen_for_words);
    free(reader->memo.lines);
    free(reader);
}

void picture_reader_note_caption(PictureReader *reader, bool has_step) {
    film_note_caption(&reader->film, has_step);
}

/* As many disks on a known peg are the last frame again, or a like game. */
static bool is_another_drawing(const PictureStyle *next, const PictureStyle *drawing) {
    if (next->disk_count != drawing->disk_count) {
        return next->disk_count > 0;
    }
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        if (next->anchors[0] == drawing->anchors[peg]) {
            return false;
        }
    }
    return true;
}

/* The next game's tower may have other disks, and stand elsewhere. */
static void look_for_next_game(PictureReader *reader, Source *source) {
    const Span window = span_head(source_peek(source, WINDOW_BYTES), WINDOW_BYTES);
    const Pictures next = pictures_learn_next(window, 0);
    if (!is_another_drawing(&next.drawing, &reader->film.drawing)) {
        reader->vain_searches++;
        return;
    }
    reader->next_drawing = next.drawing;
    reader->next_drawing_at = source_offset(source) + (size_t)(next.first - window.data);
}

static void change_drawing(PictureReader *reader) {
    film_change_drawing(&reader->film, &reader->next_drawing);
    level_memo_clear(&reader->memo);
    reader->next_drawing_at = 0;
}

static bool close_frame(PictureReader *reader, ShownPegs *shown) {
    reader->picture_has_begun = false;
    return film_close_frame(&reader->film, shown);
}

/* Adds a row to the frame, and to the text that a fault will quote. */
static void add_row(PictureReader *reader, Level level, Span piece, uint64_t line) {
    Film *film = &reader->film;
    if (screen_is_jump(piece, false)) {
        film->is_animated = true;
        return;
    }
    const bool stacked = film->drawing.stacked;
    if (level.kind == LEVEL_PICTURE || (stacked && level.label > 0)) {
        if (!reader->picture_has_begun) {
            reader->picture_has_begun = true;
            film->picture.size = 0;
            film->picture_line = line;
        }
        if (film->picture.size < WINDOW_BYTES) {
            buffer_add(&film->picture, piece);
        }
    } else if (level.kind != LEVEL_BLANK && film->frame.disks == 0 && !stacked) {
        reader->picture_has_begun = false;
    }
    frame_add(&film->frame, &film->drawing, level);
}

/* What a row is to the parser, where AHEAD_PICTURE is nothing. */
static AheadKind kind_of_words(Film *film, Span piece) {
    switch (film_take_words(film, piece)) {
    case WORDS_ARE_NEW:
        return AHEAD_WORDS;
    case WORDS_ARE_REPEATED:
        return AHEAD_REPEATED_MOVE;
    case WORDS_ARE_REDRAWN:
        break;
    }
    return AHEAD_PICTURE;
}

static Ahead next_in_lines(PictureReader *reader, Source *source, uint64_t line, ShownPegs *shown) {
    Film *film = &reader->film;
    if (film->game_may_be_over && reader->vain_searches < MOST_VAIN_SEARCHES) {
        look_for_next_game(reader, source);
    }
    film->game_may_be_over = false;
    Ahead rows = {.kind = AHEAD_PICTURE};
    while (rows.size < MOST_AT_ONCE) {
        const Span whole_line = source_line(source, rows.size, LINE_REACH);
        if (whole_line.size == 0) {
            if (close_frame(reader, shown)) {
                rows.kind = AHEAD_FRAME;
            } else if (rows.size == 0) {
                rows.kind = AHEAD_END;
            }
            return rows;
        }
        Span piece;
        const Level level =
            level_memo_read(&reader->memo, &film->drawing, reader->screen, whole_line, &piece);
        const bool starts_next_game =
            reader->next_drawing_at > 0 && source_offset(source) + rows.size >= reader->next_drawing_at;
        const bool ends_frame = starts_next_game || frame_ends_before(&film->frame, &film->drawing, level);
        if (ends_frame && close_frame(reader, shown)) {
            rows.kind = AHEAD_FRAME;
            return rows;
        }
        if (starts_next_game) {
            change_drawing(reader);
            continue;
        }
        const bool has_words = level.kind == LEVEL_TEXT || level.has_caption;
        const AheadKind kind = has_words ? kind_of_words(film, piece) : AHEAD_PICTURE;
        /* Words are handed out by themselves, so the rows before them go first. */
        if (kind != AHEAD_PICTURE && rows.size > 0) {
            return rows;
        }
        add_row(reader, level, piece, line + rows.lines);
        rows.size += piece.size;
        rows.lines += piece.data[piece.size - 1] == '\n';
        if (kind != AHEAD_PICTURE) {
            rows.kind = kind;
            return rows;
        }
    }
    return rows;
}

/* True where any row has changed. */
static bool update_levels(PictureReader *reader) {
    bool has_changed = false;
    for (size_t row = 0; row < SCREEN_ROWS; row++) {
        if (screen_take_change(reader->screen, row)) {
            reader->levels[row] = level_of_strip(&reader->film.drawing, screen_row(reader->screen, row));
            has_changed = true;
        }
    }
    return has_changed;
}

/* A screen may be caught half painted, so a frame that is not whole counts only where the caller says so. */
static bool look_at_screen(PictureReader *reader, bool takes_any_frame, ShownPegs *shown) {
    Film *film = &reader->film;
    const size_t height = screen_height(reader->screen);
    Frame frame = {0};
    size_t top = 0;
    size_t end = 0;
    for (; end < height && !frame_ends_before(&frame, &film->drawing, reader->levels[end]); end++) {
        frame_add(&frame, &film->drawing, reader->levels[end]);
        if (frame.disks == 0 && reader->levels[end].kind != LEVEL_PICTURE) {
            top = end + 1;
        }
    }
    film->frame = frame;
    if (frame_close(&frame, &film->drawing) != FRAME_WHOLE && !takes_any_frame) {
        return false;
    }
    film->picture.size = 0;
    for (size_t row = top; row < end; row++) {
        strip_add_text(&film->picture, screen_row(reader->screen, row));
        buffer_char(&film->picture, '\n');
    }
    return film_close_frame(film, shown);
}

static bool may_be_caption(PictureReader *reader, Span piece) {
    return reader->film.reading->wording.form == FORM_WORDED && !screen_is_jump(piece, true) &&
           has_substance(piece) && strip_gives_direction(screen_show_line(reader->screen_for_words, piece));
}

static Ahead next_on_screen(PictureReader *reader, Source *source, uint64_t line, ShownPegs *shown) {
    const Span rest = source_line(source, 0, LINE_REACH);
    reader->film.picture_line = line;
    if (rest.size == 0) {
        /* Nothing more will be painted, so an unfinished game's last frame is as it was meant to be. */
        const bool has_last_frame =
            !reader->has_ended && look_at_screen(reader, !reader->film.is_finished, shown);
        reader->has_ended = true;
        return (Ahead){.kind = has_last_frame ? AHEAD_FRAME : AHEAD_END};
    }
    const Span piece = screen_piece(rest, true);
    if (!screen_paint(reader->screen, piece)) {
        return (Ahead){.kind = AHEAD_OVERFLOW};
    }
    Ahead ahead = {.kind = AHEAD_PICTURE, .size = piece.size, .lines = span_count(piece, '\n')};
    if (update_levels(reader) && look_at_screen(reader, false, shown)) {
        ahead.kind = AHEAD_FRAME;
    } else if (may_be_caption(reader, piece)) {
        ahead.kind = kind_of_words(&reader->film, piece);
    }
    return ahead;
}

Ahead picture_reader_next(PictureReader *reader, Source *source, uint64_t line, ShownPegs *shown) {
    if (reader->film.drawing.painted) {
        return next_on_screen(reader, source, line, shown);
    }
    return next_in_lines(reader, source, line, shown);
}
