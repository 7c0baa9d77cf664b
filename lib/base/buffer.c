#include "huger/base/buffer.h"

#include "huger/base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (buffer->data == NULL || buffer->capacity - buffer->size < extra) {
        buffer->capacity = 2 * buffer->size + extra + 64;
        buffer->data = memory_resize(buffer->data, buffer->capacity);
    }
    return buffer->data + buffer->size;
}

void buffer_add(Buffer *buffer, Span span) {
    if (span.size > 0) {
        memcpy(buffer_reserve(buffer, span.size), span.data, span.size);
        buffer->size += span.size;
    }
}

void buffer_char(Buffer *buffer, char byte) {
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

void buffer_add_number(Buffer *buffer, uint64_t number) {
    char digits[sizeof "18446744073709551615"];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + number % 10);
    } while ((number /= 10) > 0);
    buffer_add(buffer, span_between(first, digits + sizeof digits));
}

void buffer_repeat(Buffer *buffer, const char *text, size_t times) {
    const Span span = span_of(text);
    for (size_t i = 0; i < times; i++) {
        buffer_add(buffer, span);
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    for (size_t room = 128;;) {
        va_list arguments;
        va_start(arguments, format);
        const int result = vsnprintf(buffer_reserve(buffer, room), room, format, arguments);
        va_end(arguments);
        const size_t size = result < 0 ? 0 : (size_t)result;
        if (size < room) {
            buffer->size += size;
            return;
        }
        room = size + 1;
    }
}

Span buffer_span(const Buffer *buffer) {
    return (Span){buffer->data != NULL ? buffer->data : "", buffer->size};
}

const char *buffer_string(Buffer *buffer) {
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->data;
}

char *buffer_take(Buffer *buffer) {
    buffer_char(buffer, '\0');
    char *text = memory_resize(buffer->data, buffer->size);
    *buffer = (Buffer){0};
    return text;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void buffer_add_shell_word(Buffer *buffer, const char *word) {
    bool is_plain = *word != '\0';
    for (const char *at = word; *at != '\0'; at++) {
        is_plain &= is_letter(*at) || is_digit(*at) || is_one_of(*at, "-_./,=:");
    }
    buffer_text(buffer, is_plain ? " " : " '");
    for (const char *at = word; *at != '\0'; at++) {
        if (*at == '\'') {
            buffer_text(buffer, "'\\''");
        } else {
            buffer_char(buffer, *at);
        }
    }
    buffer_text(buffer, is_plain ? "" : "'");
}
