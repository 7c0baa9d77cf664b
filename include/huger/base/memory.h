/* Allocation that cannot fail: with no memory left, the program says so and exits 2. */
#ifndef HUGER_MEMORY_H
#define HUGER_MEMORY_H

#include "huger/base/span.h"

/* Returns `pointer`, the result of another library's allocation, unless it is NULL. */
void *memory_checked(void *pointer) __attribute__((returns_nonnull));

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *block, size_t size) __attribute__((returns_nonnull));

/* Makes room for item number `count` in an array that has only ever grown through this call. */
void *memory_grow(void *array, size_t count, size_t item_size) __attribute__((returns_nonnull));

/* New strings, for the caller to free. */
char *memory_string(Span text) __attribute__((returns_nonnull));
char *memory_printf(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

#endif
