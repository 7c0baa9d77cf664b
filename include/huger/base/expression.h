/* POSIX extended expressions, looked for line by line. */
#ifndef HUGER_BASE_EXPRESSION_H
#define HUGER_BASE_EXPRESSION_H

#include "huger/base/buffer.h"

enum { MAX_GROUPS = 4, SEARCHED_LINE_BYTES = 1000 };

typedef struct {
    Span line;
    Span groups[MAX_GROUPS]; /* from the first pair of brackets on; empty where one took no part */
} FoundLine;

/* False, adding why, where it is not well formed. */
bool expression_check(const char *expression, Buffer *why);
/* Takes lines off `rest`, up to and with the first whose first SEARCHED_LINE_BYTES match. */
bool expression_next(const char *expression, Span *rest, FoundLine *found);
bool expression_is_in(const char *expression, Span text);

#endif
