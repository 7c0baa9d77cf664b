#include "huger/render/terminal/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/signals.h"

enum { ESCAPE = 0x1b, ESCAPE_PATIENCE_MS = 30, LONGEST_SEQUENCE = 16 };

/* Global because signal handlers need it. */
static struct {
    int screen;
    int keys;
    struct termios saved;
    struct sigaction on_suspend;
    volatile sig_atomic_t disturbance;
} held = {.screen = -1, .keys = -1};

Extent terminal_extent(int fd) {
    struct winsize size;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0
               ? (Extent){size.ws_col, size.ws_row}
               : (Extent){80, 24};
}

static void take_over(void) {
    if (held.keys >= 0) {
        struct termios raw = held.saved;
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        raw.c_cc[VMIN] = 1;
        raw.c_cc[VTIME] = 0;
        tcsetattr(held.keys, TCSANOW, &raw);
    }
    file_write_all(held.screen, span_of(held.keys >= 0 ? "\x1b[?1049h\x1b[?25l" : "\x1b[?25l"));
}

static void put_back(void) {
    file_write_all(held.screen, span_of(held.keys >= 0 ? "\x1b[0m\x1b[?25h\x1b[?1049l" : "\x1b[0m\x1b[?25h"));
    if (held.keys >= 0) {
        tcsetattr(held.keys, TCSANOW, &held.saved);
    }
}

static void on_resize(int number) {
    (void)number;
    held.disturbance = DISTURBED_BY_RESIZE;
}

static void on_suspend(int number) {
    const int error = errno;
    put_back();
    struct sigaction ours;
    sigaction(number, &held.on_suspend, &ours);
    raise(number);
    sigaction(number, &ours, NULL);
    take_over();
    held.disturbance = DISTURBED_BY_SUSPENSION;
    errno = error;
}

void terminal_hold(int screen, int keys) {
    held.screen = screen;
    held.keys = keys >= 0 && tcgetattr(keys, &held.saved) == 0 ? keys : -1;
    held.disturbance = DISTURBED_NOT;
    signals_undo_on_death(UNDO_TERMINAL, put_back);
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize, .sa_flags = SA_RESTART}, NULL);
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = on_suspend, .sa_flags = SA_NODEFER | SA_RESTART},
              &held.on_suspend);
    take_over();
}

void terminal_release(void) {
    put_back();
    sigaction(SIGTSTP, &held.on_suspend, NULL);
    signals_undo_on_death(UNDO_TERMINAL, NULL);
    held.screen = held.keys = -1;
}

Disturbance terminal_take_disturbance(void) {
    const Disturbance disturbance = (Disturbance)held.disturbance;
    held.disturbance = DISTURBED_NOT;
    return disturbance;
}

static int read_byte(int64_t milliseconds) {
    struct pollfd input = {.fd = held.keys, .events = POLLIN};
    if (poll(&input, 1, (int)milliseconds) <= 0) {
        return KEY_NONE;
    }
    uint8_t byte = 0;
    return read(held.keys, &byte, 1) == 1 ? byte : KEY_GONE;
}

/* Terminals differ: Home is ESC [ H, ESC O H, ESC [ 1 ~ or ESC [ 7 ~. */
static int read_sequence(void) {
    int byte = read_byte(ESCAPE_PATIENCE_MS);
    if (byte != '[' && byte != 'O') {
        return KEY_ESCAPE;
    }
    const int first = byte = read_byte(ESCAPE_PATIENCE_MS);
    size_t size = 1;
    for (; byte < '@' && size < LONGEST_SEQUENCE; size++) {
        byte = read_byte(ESCAPE_PATIENCE_MS);
    }
    if (byte == '~' && size == 2) {
        byte = first == '1' || first == '7' ? 'H' : first == '4' || first == '8' ? 'F' : byte;
    }
    return byte == 'D'   ? KEY_LEFT
           : byte == 'C' ? KEY_RIGHT
           : byte == 'H' ? KEY_HOME
           : byte == 'F' ? KEY_END
                         : KEY_OTHER;
}

int terminal_wait(int64_t milliseconds) {
    const int byte = read_byte(held.disturbance != DISTURBED_NOT && held.keys >= 0 ? 0 : milliseconds);
    return byte == ESCAPE ? read_sequence() : byte;
}
