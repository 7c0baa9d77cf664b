#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"

enum {
    DEEPEST = 1000,
    REPLACEMENT = 0xfffd,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    FIRST_ASTRAL = 0x10000
};

static Span after_blanks(Span text) {
    while (text.size > 0 && (uint8_t)text.data[0] <= ' ' && is_one_of(text.data[0], " \t\r\n")) {
        text = span_after(text, 1);
    }
    return text;
}

static Span string_at(Span text) {
    for (const char *at = text.data + 1; (at = memchr(at, '"', (size_t)(span_end(text) - at))) != NULL;
         at++) {
        const char *escapes = at;
        while (escapes[-1] == '\\') {
            escapes--;
        }
        if ((at - escapes) % 2 == 0) {
            return span_between(text.data, at + 1);
        }
    }
    return (Span){0};
}

static Span word_at(Span text) {
    static const char *const WORDS[] = {"true", "false", "null", "NaN", "Infinity", "-Infinity"};
    for (size_t i = 0; i < LENGTH_OF(WORDS) && !is_digit(text.data[0]); i++) {
        if (span_equal(span_head(text, strlen(WORDS[i])), span_of(WORDS[i]))) {
            return span_head(text, strlen(WORDS[i]));
        }
    }
    size_t size = text.data[0] == '-';
    for (const char *const *lead = (const char *const[]){"", ".", "eE", NULL}; *lead != NULL; lead++) {
        if (**lead != '\0' && !json_is(span_after(text, size), *lead)) {
            continue;
        }
        size += **lead != '\0';
        size += **lead == 'e' && json_is(span_after(text, size), "+-");
        const size_t start = size;
        while (size < text.size && is_digit(text.data[size])) {
            size++;
        }
        if (size == start || (**lead == '\0' && size > start + 1 && text.data[start] == '0')) {
            return (Span){0};
        }
    }
    return span_head(text, size);
}

static Span value_at(Span text, size_t depth) {
    text = after_blanks(text);
    if (!json_is(text, "[{")) {
        return text.size == 0 ? (Span){0} : text.data[0] == '"' ? string_at(text) : word_at(text);
    }
    const bool keyed = text.data[0] == '{';
    const char *closer = keyed ? "}" : "]";
    Span rest = after_blanks(span_after(text, 1));
    for (bool key = keyed, ended = json_is(rest, closer); !ended; key = keyed && !key) {
        const Span item = depth < DEEPEST ? value_at(rest, depth + 1) : (Span){0};
        if (item.data == NULL || (key && !json_is(item, "\""))) {
            return (Span){0};
        }
        rest = after_blanks(span_between(span_end(item), span_end(text)));
        ended = !key && json_is(rest, closer);
        if (!ended && !json_is(rest, key ? ":" : ",")) {
            return (Span){0};
        }
        rest = span_after(rest, !ended);
    }
    return span_between(text.data, rest.data + 1);
}

Span json_value(Span text) {
    return value_at(text, 0);
}

bool json_next(Span *rest, Span *item) {
    *item = json_is(*rest, "[{,:") ? json_value(span_after(*rest, 1)) : (Span){0};
    if (item->data != NULL) {
        *rest = after_blanks(span_between(span_end(*item), span_end(*rest)));
    }
    return item->data != NULL;
}

static bool is_key(Span key, Span name) {
    if (memchr(key.data, '\\', key.size) == NULL) {
        return span_equal((Span){key.data + 1, key.size - 2}, name);
    }
    Buffer text = {0};
    json_add_unescaped(&text, key);
    const bool same = span_equal(buffer_span(&text), name);
    buffer_free(&text);
    return same;
}

static Span member(Span value, Span name) {
    Span found = {0};
    uint64_t index = 0;
    if (json_is(value, "{")) {
        for (Span key, item; json_next(&value, &key) && json_next(&value, &item);) {
            found = is_key(key, name) ? item : found;
        }
    } else if (json_is(value, "[") && span_is(name, "-1")) {
        for (Span item; json_next(&value, &item);) {
            found = item;
        }
    } else if (json_is(value, "[") && span_to_number(name, &index)) {
        while (json_next(&value, &found) && index-- > 0) {
        }
    }
    return found;
}

Span json_find(Span value, Span path) {
    Span found = member(value, path);
    for (size_t dot = path.size; found.data == NULL && value.data != NULL && dot-- > 0;) {
        found = path.data[dot] == '.'
                    ? json_find(member(value, span_head(path, dot)), span_after(path, dot + 1))
                    : found;
    }
    return found;
}

void json_find_all(Span value, const char *const *paths, Span *found, size_t count) {
    memset(found, 0, count * sizeof *found);
    Span rest = json_is(value, "{") ? value : (Span){0};
    for (Span key, item; json_next(&rest, &key) && json_next(&rest, &item);) {
        for (size_t i = 0; i < count; i++) {
            found[i] = is_key(key, span_of(paths[i])) ? item : found[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (found[i].data == NULL && strchr(paths[i], '.') != NULL) {
            found[i] = json_find(value, span_of(paths[i]));
        }
    }
}

/* Takes \uXXXX off the text; negative where it starts otherwise. */
static int32_t take_unit(Span *text) {
    char digits[5] = {0};
    for (size_t i = 0; i < 4; i++) {
        if (text->size < 6 || text->data[0] != '\\' || text->data[1] != 'u' ||
            !isxdigit((uint8_t)text->data[2 + i])) {
            return -1;
        }
        digits[i] = text->data[2 + i];
    }
    *text = span_after(*text, 6);
    return (int32_t)strtol(digits, NULL, 16);
}

void json_add_unescaped(Buffer *out, Span value) {
    static const char LETTERS[] = "bfnrt";
    Span rest = json_is(value, "\"") ? (Span){value.data + 1, value.size - 2} : value;
    for (const char *escape; rest.size > 1 && (escape = memchr(rest.data, '\\', rest.size - 1)) != NULL;) {
        buffer_add(out, span_between(rest.data, escape));
        rest = span_between(escape, span_end(rest));
        int32_t code = take_unit(&rest);
        if (code < 0) {
            buffer_char(out, (char)(is_one_of(escape[1], LETTERS)
                                        ? "\b\f\n\r\t"[strchr(LETTERS, escape[1]) - LETTERS]
                                        : escape[1]));
            rest = span_after(rest, 2);
            continue;
        }
        Span after = rest;
        const int32_t low = take_unit(&after);
        if (code >> 10 == HIGH_SURROGATE >> 10 && low >= 0 && low >> 10 == LOW_SURROGATE >> 10) {
            code = FIRST_ASTRAL + ((code - HIGH_SURROGATE) << 10) + low - LOW_SURROGATE;
            rest = after;
        }
        out->size += (size_t)utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : REPLACEMENT,
                                                  (utf8proc_uint8_t *)buffer_reserve(out, 4));
    }
    buffer_add(out, rest);
}

static void add_printable(Buffer *out, Span text, bool escapes_marks) {
    while (text.size > 0) {
        size_t plain = 0;
        while (plain < text.size && text.data[plain] >= ' ' && (uint8_t)text.data[plain] < 0x7f &&
               !(escapes_marks && (text.data[plain] == '"' || text.data[plain] == '\\'))) {
            plain++;
        }
        buffer_add(out, span_head(text, plain));
        const Span start = text = span_after(text, plain);
        const int32_t code = text.size > 0 ? unicode_take(&text) : 0;
        const Span character = span_between(start.data, text.data);
        if (code == '"' || code == '\\' || code == '\n') {
            buffer_text(out, code == '"' ? "\\\"" : code == '\n' ? "\\n" : "\\\\");
        } else if (unicode_is_plain(character)) {
            buffer_add(out, character);
        } else if (code >= FIRST_ASTRAL) {
            buffer_printf(out, "\\u%04x\\u%04x", HIGH_SURROGATE + ((code - FIRST_ASTRAL) >> 10),
                          LOW_SURROGATE + (code & 0x3ff));
        } else {
            buffer_printf(out, "\\u%04x", code == NOT_UTF8 ? REPLACEMENT : code);
        }
    }
}

void json_add_string(Buffer *out, Span text) {
    buffer_char(out, '"');
    add_printable(out, text, true);
    buffer_char(out, '"');
}

void json_add_verbatim(Buffer *out, Span value) {
    for (Span part; (value = after_blanks(value)).size > 0; value = span_after(value, part.size)) {
        part = value.data[0] == '"' ? string_at(value) : span_head(value, 1);
        add_printable(out, part, false);
    }
}

char *json_text_at(Span value, const char *path) {
    const Span found = json_find(value, span_of(path));
    Buffer text = {0};
    if (json_is(found, "\"")) {
        json_add_unescaped(&text, found);
    }
    /* A buffer has room to spare, which a class's worth of strings would add up. */
    char *exact = memory_string(buffer_span(&text));
    buffer_free(&text);
    return exact;
}

double json_number_at(Span value, const char *path) {
    char *digits = memory_string(json_find(value, span_of(path)));
    const double number = strtod(digits, NULL);
    free(digits);
    return number;
}
