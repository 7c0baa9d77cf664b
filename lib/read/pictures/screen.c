#include <stdlib.h>
#include <sys/param.h>
#include <utf8proc.h>
#include <vterm.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/input/plain.h"
#include "huger/read/pictures/screen.h"

enum { ESCAPE = 0x1b, MOST_PARAMETERS = 15, LONGEST_RUN = 1024, NO_COLOUR = -1 };

enum { LONGEST_COMMAND = 11 };

static const char COMMANDS_THAT_ADDRESS_A_ROW[] = "Hfd";
static const char COMMANDS_THAT_LEAVE_THE_ROW[] = "AFHJfcu8";
static const char COMMANDS_THAT_MOVE_OR_ERASE[] = "ABCDEFGHJKLMPSTX@dfcu8";
static const char COMMANDS_THAT_ARE_FOLLOWED[] = "ABCDEFGHJKLMPSTX@dfmrsu78";

struct Screen {
    VTerm *terminal; /* NULL until something is fed to it */
    int64_t background;
    int64_t paper; /* the colour that the whole screen was last cleared to */
    bool reversed;
    bool can_repeat;
    bool addressed; /* the last code went to a row */
    bool overflowed;
    size_t height; /* at least that of the rows in use */
    size_t widths[SCREEN_ROWS];
    bool changed[SCREEN_ROWS];
    size_t rows; /* that are kept */
    uint32_t cells[][SCREEN_COLUMNS];
};

static void set_cell(Screen *screen, int row, int column, uint32_t cell) {
    if (row < 0 || row >= (int)screen->rows || column < 0 || column >= SCREEN_COLUMNS) {
        return;
    }
    uint32_t *cells = screen->cells[row];
    size_t width = screen->widths[row];
    if ((size_t)column >= width && cell == ' ') {
        return;
    }
    while (width <= (size_t)column) {
        cells[width++] = ' ';
    }
    screen->changed[row] |= cells[column] != cell;
    cells[column] = cell;
    while (width > 0 && cells[width - 1] == ' ') {
        width--;
    }
    screen->widths[row] = width;
    if (width > 0) {
        screen->height = MAX(screen->height, (size_t)row + 1);
    }
}

/* A blank in a colour of its own is ink, since many programs draw their disks that way. */
static uint32_t space_in_pen(const Screen *screen) {
    const bool has_own_colour = screen->background != NO_COLOUR && screen->background != screen->paper;
    return screen->reversed || has_own_colour ? COLOURED_SPACE : ' ';
}

static int on_glyph(VTermGlyphInfo *glyph, VTermPos at, void *context) {
    Screen *screen = context;
    const bool blank = glyph->chars[0] == ' ' || glyph->chars[0] == 0xa0;
    for (int i = 0; i < glyph->width; i++) {
        set_cell(screen, at.row, at.col + i, blank ? space_in_pen(screen) : glyph->chars[0]);
    }
    screen->can_repeat = glyph->width > 0;
    /* The terminal stops the cursor at its edges, so ink there was most likely meant to go further. */
    const bool is_at_edge = at.col == SCREEN_COLUMNS - 1 || (screen->addressed && at.row == SCREEN_ROWS - 1);
    screen->overflowed |= !blank && is_at_edge;
    return 1;
}

static int on_erase(VTermRect area, int selective, void *context) {
    (void)selective;
    Screen *screen = context;
    if (area.start_row == 0 && area.end_row == SCREEN_ROWS) {
        screen->paper = screen->background;
    }
    /* Erasing to the end of a row draws nothing, whatever the colour. */
    const uint32_t cell = area.end_col < SCREEN_COLUMNS ? space_in_pen(screen) : ' ';
    const bool is_blank = cell == ' ';
    const int end_row = MIN(area.end_row, is_blank ? (int)screen->height : SCREEN_ROWS);
    for (int row = MAX(area.start_row, 0); row < end_row; row++) {
        const int end_column = is_blank ? MIN(area.end_col, (int)screen->widths[row]) : area.end_col;
        for (int column = end_column - 1; column >= area.start_col; column--) {
            set_cell(screen, row, column, cell);
        }
    }
    return 1;
}

/* The two areas may overlap, so the copy starts from the side that it moves towards. */
static int on_move(VTermRect to, VTermRect from, void *context) {
    Screen *screen = context;
    const int rows = to.end_row - to.start_row;
    for (int i = 0; i < rows; i++) {
        const int row = to.start_row <= from.start_row ? i : rows - 1 - i;
        const Strip target = screen_row(screen, (size_t)to.start_row + (size_t)row);
        const Strip source = screen_row(screen, (size_t)from.start_row + (size_t)row);
        const int columns = MIN(to.end_col - to.start_col, (int)MAX(source.width, target.width));
        for (int j = 0; j < columns; j++) {
            const int column = to.start_col <= from.start_col ? j : columns - 1 - j;
            const size_t at = (size_t)from.start_col + (size_t)column;
            set_cell(screen, to.start_row + row, to.start_col + column,
                     source.cells != NULL && at < source.width ? source.cells[at] : ' ');
        }
    }
    return 1;
}

/* Different colours get different numbers. */
static int64_t number_of_colour(const VTermColor *colour) {
    if (VTERM_COLOR_IS_DEFAULT_BG(colour)) {
        return NO_COLOUR;
    }
    if (VTERM_COLOR_IS_INDEXED(colour)) {
        return colour->indexed.idx;
    }
    return 1 << 24 | colour->rgb.red << 16 | colour->rgb.green << 8 | colour->rgb.blue;
}

static int on_pen(VTermAttr attribute, VTermValue *value, void *context) {
    Screen *screen = context;
    if (attribute == VTERM_ATTR_REVERSE) {
        screen->reversed = value->boolean;
    } else if (attribute == VTERM_ATTR_BACKGROUND) {
        screen->background = number_of_colour(&value->color);
    }
    return 1;
}

static void on_reply(const char *text, size_t size, void *context) {
    (void)text, (void)size, (void)context;
}

static void start_terminal(Screen *screen) {
    static const char SETTINGS[] = "\x1b[?7l\x1b[20h"; /* no wrapping, and a newline returns to the margin */
    static const VTermStateCallbacks CALLBACKS = {
        .putglyph = on_glyph, .moverect = on_move, .erase = on_erase, .setpenattr = on_pen};
    screen->terminal = memory_checked(vterm_new(SCREEN_ROWS, SCREEN_COLUMNS));
    vterm_set_utf8(screen->terminal, 1);
    vterm_output_set_callback(screen->terminal, on_reply, NULL);
    VTermState *state = vterm_obtain_state(screen->terminal);
    vterm_state_set_callbacks(state, &CALLBACKS, screen);
    vterm_state_reset(state, 1);
    vterm_input_write(screen->terminal, SETTINGS, sizeof SETTINGS - 1);
}

static void feed(Screen *screen, Span text) {
    if (screen->terminal == NULL) {
        start_terminal(screen);
    }
    vterm_input_write(screen->terminal, text.data, text.size);
}

Screen *screen_new(bool painted) {
    const size_t rows = painted ? SCREEN_ROWS : 1;
    Screen *screen = memory_resize(NULL, sizeof *screen + rows * sizeof *screen->cells);
    *screen = (Screen){.background = NO_COLOUR, .paper = NO_COLOUR, .rows = rows};
    return screen;
}

void screen_free(Screen *screen) {
    if (screen->terminal != NULL) {
        vterm_free(screen->terminal);
    }
    free(screen);
}

/* The escape code that the text starts with. */
static Span code_at(Span text) {
    const size_t size = plain_escape_size(text);
    const bool has_two_bytes = size == 1 && text.size > 1 && is_one_of(text.data[1], "78DEMc=>");
    return span_head(text, has_two_bytes ? 2 : size);
}

/* A code such as ESC ( B chooses a character set. */
static bool chooses_charset(Span code) {
    return code.size > 1 && code.data[1] == '(';
}

/* The last byte of a code says what it does. */
static char command_of(Span code) {
    if (code.size < 2 || chooses_charset(code)) {
        return '\0';
    }
    return code.data[code.size - 1];
}

static Span parameters_of(Span code) {
    return span_after(span_head(code, code.size - 1), 2);
}

static bool jumps(Span code, bool painted) {
    return is_one_of(command_of(code), painted ? COMMANDS_THAT_MOVE_OR_ERASE : COMMANDS_THAT_LEAVE_THE_ROW);
}

/* Going to the top row is only a way to clear the screen. */
static bool goes_to_lower_row(Span code) {
    if (!is_one_of(command_of(code), COMMANDS_THAT_ADDRESS_A_ROW)) {
        return command_of(code) == 'B';
    }
    Span parameters = parameters_of(code);
    uint64_t row = 0;
    return span_to_number(span_cut(&parameters, ';'), &row) && row > 1;
}

bool screen_is_addressed(Span text) {
    while (text.size > 0) {
        const char *escape = memchr(text.data, ESCAPE, text.size);
        if (escape == NULL) {
            return false;
        }
        const Span code = code_at(span_between(escape, span_end(text)));
        if (goes_to_lower_row(code)) {
            return true;
        }
        text = span_between(span_end(code), span_end(text));
    }
    return false;
}

bool screen_is_jump(Span piece, bool painted) {
    return piece.data[0] == ESCAPE && jumps(code_at(piece), painted);
}

Span screen_piece(Span text, bool painted) {
    const char *newline = memchr(text.data, '\n', text.size);
    const char *end = newline != NULL ? newline + 1 : span_end(text);
    for (const char *at = text.data; at < end; at++) {
        if (*at == ESCAPE) {
            const Span code = code_at(span_between(at, end));
            if (jumps(code, painted)) {
                return at == text.data ? code : span_between(text.data, at);
            }
        } else if (painted && (*at == '\r' || *at == '\b')) {
            return span_between(text.data, at + 1);
        }
    }
    return span_between(text.data, end);
}

static bool has_plain_parameters(Span code) {
    const Span parameters = parameters_of(code);
    size_t separators = 0;
    for (size_t i = 0; i < parameters.size; i++) {
        if (is_one_of(parameters.data[i], ";:")) {
            separators++;
        } else if (!is_digit(parameters.data[i])) {
            return false;
        }
    }
    return separators < MOST_PARAMETERS;
}

/* libvterm 0.1 trusts its input: many parameters overrun an array, and repeating nothing never ends. */
static bool is_fit_to_feed(const Screen *screen, Span code) {
    if (chooses_charset(code)) {
        return code.size == 3;
    }
    const char command = command_of(code);
    const bool sets_colours = command == 'm';
    if (!has_plain_parameters(code) || (code.size > LONGEST_COMMAND && !sets_colours)) {
        return false;
    }
    const bool repeats_last_character = command == 'b';
    return repeats_last_character ? screen->can_repeat : is_one_of(command, COMMANDS_THAT_ARE_FOLLOWED);
}

/* A reset would undo our settings, and libvterm knows only one way to save the cursor and restore it. */
static void follow_code(Screen *screen, Span code) {
    const char command = command_of(code);
    screen->addressed |= is_one_of(command, COMMANDS_THAT_ADDRESS_A_ROW);
    if (command == 'c') {
        feed(screen, span_of("\x1b[H\x1b[2J"));
    } else if (command == 's') {
        feed(screen, span_of("\0337"));
    } else if (command == 'u') {
        feed(screen, span_of("\0338"));
    } else if (is_fit_to_feed(screen, code)) {
        feed(screen, code);
    }
    /* Only curses sets a region to scroll, and it sends its own carriage returns. */
    if (command == 'r') {
        feed(screen, span_of("\x1b[20l"));
    }
}

static void paint(Screen *screen, Span piece, bool stops_at_edge) {
    while (piece.size > 0 && !(stops_at_edge && screen->overflowed)) {
        Span run;
        if (piece.data[0] == ESCAPE) {
            run = code_at(piece);
            follow_code(screen, run);
        } else {
            Span ahead = span_head(piece, LONGEST_RUN);
            run = span_cut(&ahead, ESCAPE);
            feed(screen, run);
            screen->addressed &= span_count(run, '\n') == 0;
        }
        piece = span_after(piece, run.size);
    }
}

bool screen_paint(Screen *screen, Span piece) {
    paint(screen, piece, false);
    return !screen->overflowed;
}

Strip screen_show_line(Screen *screen, Span piece) {
    if (piece.size > 0 && piece.data[piece.size - 1] == '\n') {
        piece.size--;
    }
    /* Printable ASCII looks as it is written. */
    uint32_t *cells = screen->cells[0];
    size_t at = 0;
    size_t width = 0;
    for (; at < MIN(piece.size, SCREEN_COLUMNS) && piece.data[at] >= ' ' && piece.data[at] <= '~'; at++) {
        cells[at] = (uint32_t)piece.data[at];
        width = piece.data[at] == ' ' ? width : at + 1;
    }
    if (at == piece.size) {
        return (Strip){cells, width};
    }
    feed(screen, span_of("\x1b[m\x1b(B\x1b[H"));
    screen->widths[0] = 0;
    screen->overflowed = screen->addressed = false;
    paint(screen, piece, true);
    return screen_row(screen, 0);
}

size_t screen_height(const Screen *screen) {
    size_t height = screen->height;
    while (height > 0 && screen->widths[height - 1] == 0) {
        height--;
    }
    return height;
}

Strip screen_row(const Screen *screen, size_t row) {
    return row < screen->rows ? (Strip){screen->cells[row], screen->widths[row]} : (Strip){0};
}

bool screen_take_change(Screen *screen, size_t row) {
    const bool changed = screen->changed[row];
    screen->changed[row] = false;
    return changed;
}

void strip_add_text(Buffer *out, Strip strip) {
    for (size_t i = 0; i < strip.width; i++) {
        const int32_t code = (int32_t)MIN(strip.cells[i], 0x10ffff);
        out->size += (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)buffer_reserve(out, 4));
        const bool fills_two_cells = code > 0x7f && utf8proc_charwidth(code) == 2;
        if (fills_two_cells) {
            i++;
        }
    }
}

char *screen_picture(Span text) {
    Screen *screen = screen_new(false);
    Buffer picture = {0};
    Buffer row = {0};
    for (Span piece; text.size > 0; text = span_after(text, piece.size)) {
        piece = screen_piece(text, false);
        if (screen_is_jump(piece, false)) {
            continue;
        }
        row.size = 0;
        strip_add_text(&row, screen_show_line(screen, piece));
        if (row.size > 0) {
            unicode_add_visible(&picture, buffer_span(&row));
            buffer_char(&picture, '\n');
        }
    }
    buffer_free(&row);
    screen_free(screen);
    return buffer_take(&picture);
}
