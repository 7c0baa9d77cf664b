/* A borrowed stretch of bytes. It may hold NUL and need not end in one. */
#ifndef HUGER_SPAN_H
#define HUGER_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    const char *data;
    size_t size;
} Span;

static inline Span span_of(const char *text) {
    return (Span){text, strlen(text)};
}

static inline Span span_between(const char *start, const char *end) {
    return (Span){start, (size_t)(end - start)};
}

static inline const char *span_end(Span span) {
    return span.data + span.size;
}

/* The first `size` bytes, or all of them where there are fewer. */
static inline Span span_head(Span span, size_t size) {
    return (Span){span.data, size < span.size ? size : span.size};
}

/* What follows the first `size` bytes. */
static inline Span span_after(Span span, size_t size) {
    size = MIN(size, span.size);
    return (Span){span.data + size, span.size - size};
}

static inline bool span_equal(Span a, Span b) {
    return a.size == b.size && (a.size == 0 || (*a.data == *b.data && memcmp(a.data, b.data, a.size) == 0));
}

/* These four look at ASCII alone, whatever the locale. */
static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline char to_lower(char c) {
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

static inline bool is_one_of(char c, const char *set) {
    while (*set != '\0' && *set != c) { /* sets are short, and a call to strchr costs more */
        set++;
    }
    return *set != '\0';
}

/* Comparisons that ignore ASCII letter case. */
static inline bool span_alike(Span a, Span b) {
    size_t same = 0;
    while (a.size == b.size && same < a.size && to_lower(a.data[same]) == to_lower(b.data[same])) {
        same++;
    }
    return a.size == b.size && same == a.size;
}

static inline bool span_is(Span span, const char *text) {
    return span_alike(span, span_of(text));
}

static inline bool span_starts(Span span, const char *prefix) {
    return span_is(span_head(span, strlen(prefix)), prefix);
}

/* The first place where `text` stands, or NULL. */
const char *span_find(Span span, const char *text);

/* Without ASCII white space at either end. */
Span span_trim(Span span);

/* Takes the text before the first `separator` (or all of it) off `rest`, and the separator too. */
static inline Span span_cut(Span *rest, char separator) {
    const char *found = rest->size == 0 ? NULL : memchr(rest->data, separator, rest->size);
    const Span before = found == NULL ? *rest : span_between(rest->data, found);
    *rest = span_after(*rest, before.size + 1);
    return before;
}

/* Takes the next non-empty piece between any of `separators` off `rest`; false when none is left. */
bool span_next_field(Span *rest, const char *separators, Span *field);

/* Without its last lines, of which one with no newline is the first. */
Span span_without_lines(Span text, size_t lines);

size_t span_count(Span span, char byte);
size_t span_common_prefix(Span a, Span b);
/* Results folders store it, so it must stay as it is. */
uint64_t span_hash(uint64_t seed, Span span);

bool span_is_digits(Span span);

/* False unless the span is digits alone and their value fits in 64 bits. */
bool span_to_number(Span span, uint64_t *value);

#endif
