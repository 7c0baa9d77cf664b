/* The terminal while something is drawn on it. A signal that ends or suspends the program puts it back first.
 */
#ifndef HUGER_RENDER_TERMINAL_TERMINAL_H
#define HUGER_RENDER_TERMINAL_TERMINAL_H

#include "huger/render/terminal/painter.h"

/* Keys other than these come as their bytes. */
enum {
    KEY_BACKSPACE = 0x7f,
    KEY_NONE = 256,
    KEY_GONE,
    KEY_ESCAPE,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_HOME,
    KEY_END,
    KEY_OTHER
};

/* 80 by 24 where it will not say. */
Extent terminal_extent(int fd);

/* Hides the cursor on `screen`. With a descriptor for `keys` (else -1), also takes the whole screen and
 * reads keys as they are pressed. */
void terminal_hold(int screen, int keys);
void terminal_release(void);

typedef enum { DISTURBED_NOT, DISTURBED_BY_RESIZE, DISTURBED_BY_SUSPENSION } Disturbance;

/* What has happened since the last call. */
Disturbance terminal_take_disturbance(void);

/* KEY_NONE once the time is up (negative is never) or the terminal is disturbed; KEY_GONE on a hang-up. */
int terminal_wait(int64_t milliseconds);

#endif
