#include "huger/input/plain.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { ESCAPE = 0x1b, LONGEST_ESCAPE = 64, CLUSTER_BYTES = 16, CLUSTER_CODES = 128 };

size_t plain_escape_size(Span text) {
    size_t size = 1;
    if (text.size > 1 && text.data[1] == '[') {
        for (size = 2; size < text.size && size < LONGEST_ESCAPE && text.data[size] >= ' ';) {
            if (text.data[size++] >= '@') {
                break;
            }
        }
    } else if (text.size > 2 && text.data[1] == '(' && text.data[2] > ' ') {
        size = 3; /* `tput sgr0` starts by choosing a character set */
    }
    return size;
}

static bool is_plain(Span text) {
    uint64_t bits = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= text.size; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        bits |= word;
    }
    for (; at < text.size; at++) {
        bits |= (uint8_t)text.data[at];
    }
    return (bits & UINT64_C(0x8080808080808080)) == 0 &&
           (text.size == 0 || memchr(text.data, ESCAPE, text.size) == NULL);
}

/* Text that has not changed is its own origin, byte for byte. */
static void add(Plain *plain, Span text, const char *origin) {
    uint32_t *origins = (uint32_t *)buffer_reserve(&plain->origins, text.size * sizeof *origins);
    for (size_t i = 0; i < text.size; i++) {
        origins[i] = (uint32_t)((text.data == origin ? origin + i : origin) - plain->raw.data);
    }
    plain->origins.size += text.size * sizeof *origins;
    buffer_add(&plain->folded, text);
}

/* At least a byte, and then any ASCII up to an escape, but for a letter that a mark may combine with. */
static Span unchanged_at(Span text) {
    size_t size = 1;
    while (size + 1 < text.size && text.data[size] != ESCAPE &&
           (uint8_t)(text.data[size] | text.data[size + 1]) < 0x80) {
        size++;
    }
    return span_head(text, size);
}

/* Each script's digits are ten code points in a row. */
static int32_t with_ascii_digit(int32_t code) {
    int32_t zero = code;
    while (code > 0x7f && utf8proc_category(zero) == UTF8PROC_CATEGORY_ND) {
        zero--;
    }
    return zero == code ? code : '0' + (code - zero - 1) % 10;
}

/* A character with the marks that combine with it; empty where the text does not start with UTF-8. */
static Span cluster_at(Span text) {
    size_t size = 0;
    for (int32_t last = 0, code = 0; size < MIN(text.size, CLUSTER_BYTES); last = code) {
        const utf8proc_ssize_t more = utf8proc_iterate((const utf8proc_uint8_t *)text.data + size,
                                                       (utf8proc_ssize_t)(text.size - size), &code);
        if (more <= 0 || (size > 0 && (code < 0x80 || utf8proc_grapheme_break(last, code)))) {
            break;
        }
        size += (size_t)more;
    }
    return span_head(text, size);
}

static void add_cluster(Plain *plain, Span cluster) {
    const utf8proc_option_t nfkc = UTF8PROC_STABLE | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_IGNORE;
    utf8proc_int32_t codes[CLUSTER_CODES + 1];
    const utf8proc_ssize_t count = utf8proc_decompose(
        (const utf8proc_uint8_t *)cluster.data, (utf8proc_ssize_t)cluster.size, codes, CLUSTER_CODES, nfkc);
    if (count > 0 && count <= CLUSTER_CODES) {
        codes[0] = with_ascii_digit(codes[0]);
        const utf8proc_ssize_t size = utf8proc_reencode(codes, count, nfkc);
        add(plain, (Span){(const char *)codes, (size_t)MAX(size, 0)}, cluster.data);
    }
}

Span plain_fold(Plain *plain, Span raw, bool keeps_forms) {
    plain->raw = plain->text = raw;
    if (is_plain(raw)) {
        return raw;
    }
    plain->folded.size = plain->origins.size = 0;
    for (Span taken; raw.size > 0; raw = span_after(raw, taken.size)) {
        if (raw.data[0] == ESCAPE) {
            taken = span_head(raw, plain_escape_size(raw));
            add(plain, span_of(" "), raw.data);
        } else if (keeps_forms || (taken = cluster_at(raw)).size <= 1) {
            taken = unchanged_at(raw);
            add(plain, taken, raw.data);
        } else {
            add_cluster(plain, taken);
        }
    }
    add(plain, span_of(" "), raw.data);
    plain->text = span_head(buffer_span(&plain->folded), plain->folded.size - 1);
    return plain->text;
}

const char *plain_origin(const Plain *plain, const char *at) {
    if (plain->text.data == plain->raw.data) {
        return at;
    }
    return plain->raw.data + ((const uint32_t *)plain->origins.data)[at - plain->text.data];
}

void plain_free(Plain *plain) {
    buffer_free(&plain->folded);
    buffer_free(&plain->origins);
}
