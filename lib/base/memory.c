#include "huger/base/memory.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *memory_checked(void *pointer) {
    if (pointer == NULL) {
        fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
        exit(2);
    }
    return pointer;
}

void *memory_zeroed(size_t count, size_t size) {
    return memory_checked(calloc(count > 0 ? count : 1, size));
}

void *memory_resize(void *block, size_t size) {
    return memory_checked(realloc(block, size > 0 ? size : 1));
}

void *memory_copy(const void *block, size_t size) {
    return memcpy(memory_resize(NULL, size), block, size);
}

void *memory_grow(void *array, size_t count, size_t item_size) {
    const size_t least = 32;
    if (array == NULL) {
        return memory_resize(NULL, least * item_size);
    }
    /* The capacity need not be stored: it doubles whenever the count reaches a power of two. */
    return count >= least && (count & (count - 1)) == 0 ? memory_resize(array, 2 * count * item_size) : array;
}

char *memory_printf(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    return memory_checked(size < 0 ? NULL : text);
}

char *memory_string(Span text) {
    return memory_printf("%.*s", (int)text.size, text.size > 0 ? text.data : "");
}
