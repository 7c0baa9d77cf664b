#include "huger/base/span.h"

typedef uint8_t Bytes __attribute__((vector_size(16)));

static Bytes bytes_at(const char *text) {
    Bytes bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

static bool has_any(Bytes bytes) {
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

const char *span_find(Span span, const char *text) {
    enum { CASE_BIT = 'a' - 'A' };
    const Span wanted = span_of(text);
    const uint8_t first = (uint8_t)(text[0] | CASE_BIT);
    const uint8_t last = (uint8_t)(text[wanted.size - (wanted.size > 0)] | CASE_BIT);
    for (size_t at = 0; at + wanted.size <= span.size;) {
        const size_t end = at + sizeof(Bytes);
        if (wanted.size > 0 && end + wanted.size - 1 <= span.size &&
            !has_any((Bytes)((bytes_at(span.data + at) | CASE_BIT) == first) &
                     (Bytes)((bytes_at(span.data + at + wanted.size - 1) | CASE_BIT) == last))) {
            at = end;
        }
        for (; at < end && at + wanted.size <= span.size; at++) {
            if ((wanted.size == 0 || (uint8_t)(span.data[at] | CASE_BIT) == first) &&
                span_alike((Span){span.data + at, wanted.size}, wanted)) {
                return span.data + at;
            }
        }
    }
    return NULL;
}

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

Span span_trim(Span span) {
    while (span.size > 0 && is_space(span.data[0])) {
        span = span_after(span, 1);
    }
    while (span.size > 0 && is_space(span.data[span.size - 1])) {
        span.size--;
    }
    return span;
}

bool span_next_field(Span *rest, const char *separators, Span *field) {
    size_t start = 0;
    while (start < rest->size && is_one_of(rest->data[start], separators)) {
        start++;
    }
    size_t end = start;
    while (end < rest->size && !is_one_of(rest->data[end], separators)) {
        end++;
    }
    *field = (Span){rest->data + start, end - start};
    *rest = span_after(*rest, end);
    return field->size > 0;
}

size_t span_count(Span span, char byte) {
    size_t count = 0;
    size_t at = 0;
    while (at + sizeof(Bytes) <= span.size) {
        Bytes counts = {0};
        for (size_t i = 0; i < UINT8_MAX && at + sizeof(Bytes) <= span.size; i++, at += sizeof(Bytes)) {
            counts -= (Bytes)(bytes_at(span.data + at) == (uint8_t)byte);
        }
        for (size_t i = 0; i < sizeof(Bytes); i++) {
            count += counts[i];
        }
    }
    for (; at < span.size; at++) {
        count += span.data[at] == byte;
    }
    return count;
}

size_t span_common_prefix(Span a, Span b) {
    const size_t most = a.size < b.size ? a.size : b.size;
    size_t size = 0;
    while (size + sizeof(Bytes) <= most && !has_any(bytes_at(a.data + size) ^ bytes_at(b.data + size))) {
        size += sizeof(Bytes);
    }
    while (size < most && a.data[size] == b.data[size]) {
        size++;
    }
    return size;
}

uint64_t span_hash(uint64_t seed, Span span) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const uint64_t fnv_prime = 0x100000001b3;
    uint64_t hash = (seed ^ 0xcbf29ce484222325) * fnv_prime;
    for (uint64_t word; span.size >= sizeof word; span = span_after(span, sizeof word)) {
        memcpy(&word, span.data, sizeof word);
        hash = (hash ^ word) * golden_ratio;
        hash ^= hash >> 32;
    }
    for (size_t i = 0; i < span.size; i++) {
        hash = (hash ^ (uint8_t)span.data[i]) * fnv_prime;
    }
    return hash;
}

bool span_is_digits(Span span) {
    for (size_t i = 0; i < span.size; i++) {
        if (!is_digit(span.data[i])) {
            return false;
        }
    }
    return span.size > 0;
}

bool span_to_number(Span span, uint64_t *value) {
    uint64_t total = 0;
    for (size_t i = 0; i < span.size; i++) {
        if (!is_digit(span.data[i]) || __builtin_mul_overflow(total, 10, &total) ||
            __builtin_add_overflow(total, span.data[i] - '0', &total)) {
            return false;
        }
    }
    *value = total;
    return span.size > 0;
}

Span span_without_lines(Span text, size_t lines) {
    for (; lines > 0 && text.size > 0; lines--) {
        const char *newline = memrchr(text.data, '\n', text.size - 1);
        text.size = newline == NULL ? 0 : (size_t)(newline + 1 - text.data);
    }
    return text;
}
