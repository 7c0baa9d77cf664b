/* JSON, looked at where it lies. It takes all that Python writes (NaN, integers of any size, lone
 * surrogates), and keeps a value's own text, which the libraries that Debian has do not. */
#ifndef HUGER_BASE_JSON_H
#define HUGER_BASE_JSON_H

#include "huger/base/buffer.h"

/* The value that the text starts with, after blanks. It has no data where that is not JSON. */
Span json_value(Span text);
/* These take whole values. A missing one has no data. */
static inline bool json_is(Span value, const char *first_bytes) {
    return value.size > 0 && is_one_of(value.data[0], first_bytes);
}
/* Takes the next item off `rest`, which starts as a list or an object. Keys are items too. */
bool json_next(Span *rest, Span *item);
/* A key, or a dotted path such as choices.0.text. A key with that very name wins. */
Span json_find(Span value, Span path);
/* As json_find for each path, but it goes through an object just once for all that are plain keys. */
void json_find_all(Span value, const char *const *paths, Span *found, size_t count);
/* The string at such a path, as a new one. It is empty where there is none. */
char *json_text_at(Span value, const char *path);
/* The number at such a path, or 0. */
double json_number_at(Span value, const char *path);
/* Adds text with JSON's escapes undone; of a string, without its quotes. */
void json_add_unescaped(Buffer *out, Span value);

/* A string of UTF-8, with all escaped that is not fit to print. Other bytes become U+FFFD. */
void json_add_string(Buffer *out, Span text);
/* A value as it came, on one line and fit to print. */
void json_add_verbatim(Buffer *out, Span value);

#endif
