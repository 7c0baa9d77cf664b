/* Text as a terminal shows it: rows of cells. libvterm follows the codes. */
#ifndef HUGER_READ_PICTURES_SCREEN_H
#define HUGER_READ_PICTURES_SCREEN_H

#include "huger/base/buffer.h"

enum { SCREEN_ROWS = 128, SCREEN_COLUMNS = 512, COLOURED_SPACE = 0x2588 };

/* One row: a character for each column, up to the last that is not blank. */
typedef struct {
    const uint32_t *cells;
    size_t width;
} Strip;

typedef struct Screen Screen;

/* A blank one. Unless it is to be `painted`, it keeps only its first row. */
Screen *screen_new(bool painted);
void screen_free(Screen *screen);

/* True where the text moves the cursor to rows of its choice, so that only a whole screen can show it. */
bool screen_is_addressed(Span text);
/* The start of non-empty `text`, up to a line's end or a code that moves the cursor; or else that code alone.
 * Unless the text is `painted`, only codes that leave the row count. */
Span screen_piece(Span text, bool painted);
/* True for a piece that is such a code. */
bool screen_is_jump(Span piece, bool painted);

/* Shows one piece of text that is not painted, alone. The strip lasts until the screen next changes. */
Strip screen_show_line(Screen *screen, Span piece);
/* False where it writes past the screen's edge. */
bool screen_paint(Screen *screen, Span piece);
/* The number of rows down to the last that holds anything. */
size_t screen_height(const Screen *screen);
Strip screen_row(const Screen *screen, size_t row);
/* True where the row has changed since this was last asked. */
bool screen_take_change(Screen *screen, size_t row);

/* As UTF-8. */
void strip_add_text(Buffer *out, Strip strip);
/* The lines of text that is not painted, as they look and fit to print. A new string. */
char *screen_picture(Span text);

#endif
