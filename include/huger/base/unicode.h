/* Other people's bytes, made fit to show. */
#ifndef HUGER_UNICODE_H
#define HUGER_UNICODE_H

#include "huger/base/buffer.h"

enum { NOT_UTF8 = -1 };

/* Takes one character off non-empty `text`. A byte that is not UTF-8 goes alone, as NOT_UTF8. */
int32_t unicode_take(Span *text);

/* `at`, or where the character starts that it falls inside. */
size_t unicode_character_start(Span text, size_t at);

/* Adds valid UTF-8 on one line: controls, invisible characters and stray bytes become \t, \x1b, \u{202e}. */
void unicode_add_visible(Buffer *out, Span text);

/* The same as a new string, cut off with "..." after `most` bytes of `text`. */
char *unicode_excerpt(Span text, size_t most);

/* True where unicode_add_visible would change nothing. */
bool unicode_is_plain(Span text);

/* Adds visible text with XML's special characters escaped. */
void unicode_add_xml(Buffer *out, Span text);

/* A new string with each accent joined to its letter (NFC), as most systems but macOS save it. */
char *unicode_composed(Span text);

/* Terminal columns. */
size_t unicode_width(Span text);

#endif
