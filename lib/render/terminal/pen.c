#include "pen.h"

#include "huger/base/unicode.h"

const Glyphs *pen_glyphs(const Pen *pen) {
    static const Glyphs GLYPHS[] = {
        [CHARSET_UNICODE] = {{"█", "░", "▒", "│", "━"}, {"▸", "◂"}, {"╭", "╮"}, "─", "✗", "✓", {"━", "─"}},
        [CHARSET_ASCII] = {{"#", "=", "=", "|", "-"}, {">", "<"}, {"+", "+"}, "-", "X", "*", {"#", "."}},
    };
    return &GLYPHS[pen->painter->visuals->charset];
}

const char *pen_part(const Pen *pen, BoardPart part) {
    const Name *chosen = &pen->painter->visuals->characters[part];
    return chosen->size > 0 ? chosen->text : pen_glyphs(pen)->parts[part];
}

static bool is_below_room(const Pen *pen) {
    return pen->painter->room.rows > 0 && pen->lines >= pen->painter->room.rows;
}

size_t pen_room(const Pen *pen) {
    const size_t columns = pen->painter->room.columns;
    return is_below_room(pen) ? 0 : columns == 0 ? SIZE_MAX : columns - MIN(pen->column, columns);
}

void pen_write(Pen *pen, Span text) {
    while (text.size > 0) {
        const char *start = text.data;
        unicode_take(&text);
        const Span character = span_between(start, text.data);
        const size_t width = unicode_width(character);
        if (width > pen_room(pen) || is_below_room(pen)) {
            pen->column += width; /* so that nothing narrower slips in after it */
            return;
        }
        buffer_add(pen->out, character);
        pen->column += width;
    }
}

void pen_repeat(Pen *pen, const char *text, size_t times) {
    times = MIN(times, pen_room(pen));
    buffer_repeat(pen->out, text, times);
    pen->column += times;
}

size_t pen_offset(const Pen *pen) {
    const size_t room = pen->painter->room.columns;
    return room > 0 ? MIN(pen->painter->visuals->offset, room / 2) : pen->painter->visuals->offset;
}

void pen_move_to(Pen *pen, size_t column) {
    column += pen_offset(pen);
    pen_repeat(pen, " ", column - MIN(pen->column, column));
}

static bool start_style(Pen *pen) {
    const bool coloured = pen->painter->depth != DEPTH_NONE && !is_below_room(pen);
    pen->styled = pen->styled || coloured;
    return coloured;
}

void pen_ink(Pen *pen, Ink ink) {
    if (start_style(pen)) {
        rgb_add_escape(pen->out, pen->painter->visuals->inks[ink], false, pen->painter->depth);
    }
}

void pen_fill(Pen *pen, Rgb background) {
    if (start_style(pen)) {
        rgb_add_escape(pen->out, background, true, pen->painter->depth);
        rgb_add_escape(pen->out, rgb_contrast(background), false, pen->painter->depth);
    }
}

void pen_bold(Pen *pen) {
    if (start_style(pen)) {
        buffer_text(pen->out, "\x1b[1m");
    }
}

void pen_plain(Pen *pen) {
    buffer_text(pen->out, pen->styled ? "\x1b[0m" : "");
    pen->styled = false;
}

void pen_set_aside(Pen *pen, const Scene *scene, size_t column) {
    pen->aside = span_of(scene->calls != NULL ? scene->calls : "");
    pen->aside_column = column;
    pen->aside_ink = scene->departed ? INK_ERROR : INK_HIGHLIGHT;
    pen->aside_begun = false;
}

static void write_aside(Pen *pen) {
    const Span line = span_cut(&pen->aside, '\n');
    const bool current = pen->aside_begun && pen->aside.size == 0;
    pen_move_to(pen, pen->aside_column);
    if (current || !pen->aside_begun) {
        pen_ink(pen, current || pen->aside_ink == INK_ERROR ? pen->aside_ink : INK_PEG);
    }
    pen_repeat(pen, current ? pen_glyphs(pen)->pointers[0] : " ", pen->aside_begun);
    pen_repeat(pen, " ", pen->aside_begun);
    pen_write(pen, line);
    pen_plain(pen);
    pen->aside_begun = true;
}

void pen_end_line(Pen *pen) {
    pen_plain(pen);
    if (pen->aside.size > 0) {
        write_aside(pen);
    }
    if (!is_below_room(pen)) {
        buffer_text(pen->out, pen->painter->newline);
        pen->lines++;
    }
    pen->column = 0;
}
