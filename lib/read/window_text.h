/* The text that the learners work on. What one of them has explained is blanked out of it, so that the next
 * does not take it for something else. */
#ifndef HUGER_READ_WINDOW_TEXT_H
#define HUGER_READ_WINDOW_TEXT_H

#include "huger/input/plain.h"
#include "huger/read/pictures/picture_learner.h"
#include "huger/read/reading.h"

/* A place has the same offset in `whole` as in `abridged`. */
typedef struct {
    Span whole;    /* plain text, without the pictures and the lines that the user skips */
    Span abridged; /* the same, without long runs of like lines; it is enough for states and wordings */

    /* The rest is its own. */
    char *whole_copy;
    char *abridged_copy;
    char *without_pictures;
    Plain plain;
} WindowText;

/* The reading has the patterns of the lines to skip. */
void window_text_prepare(WindowText *text, Span window, const Pictures *pictures, const Reading *reading);

void window_text_erase_states(WindowText *text, const Reading *reading);

/* The offset in the window that a place in `whole` came from. */
size_t window_text_origin(const WindowText *text, const char *at);

void window_text_free(WindowText *text);

#endif
