/* Growing text. A zeroed Buffer is an empty one. */
#ifndef HUGER_BUFFER_H
#define HUGER_BUFFER_H

#include "huger/base/span.h"

typedef struct {
    char *data;
    size_t size;
    size_t capacity;
} Buffer;

/* Room for `extra` more bytes at the returned end. The caller adds what it wrote to `size`. */
char *buffer_reserve(Buffer *buffer, size_t extra) __attribute__((returns_nonnull));

void buffer_add(Buffer *buffer, Span span);
void buffer_char(Buffer *buffer, char byte);
void buffer_add_number(Buffer *buffer, uint64_t number);
void buffer_repeat(Buffer *buffer, const char *text, size_t times);
/* Adds a blank and the word, in quotes where a shell would need them. */
void buffer_add_shell_word(Buffer *buffer, const char *word);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline void buffer_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, span_of(text));
}

/* Both views last until the buffer next changes. */
Span buffer_span(const Buffer *buffer);
const char *buffer_string(Buffer *buffer) __attribute__((returns_nonnull));

/* Hands the text over as a string to free, and leaves the buffer empty. */
char *buffer_take(Buffer *buffer) __attribute__((returns_nonnull));
void buffer_free(Buffer *buffer);

#endif
