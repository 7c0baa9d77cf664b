/* Cuts a line that tells several moves into one clause for each, by finding where its shape repeats. */
#ifndef HUGER_CLAUSES_H
#define HUGER_CLAUSES_H

#include "huger/input/tokens.h"

/* Equal for tokens that could stand in one place of one wording. */
uint64_t token_shape(const Token *token);

typedef struct {
    size_t start;
    size_t end;
    size_t length; /* 0 where nothing repeats */
} Period;

/* The longest stretch of `shapes` that repeats at a distance of `least` to `most`, nearly twice at least. */
Period period_find(const uint64_t *shapes, size_t count, size_t least, size_t most);

/* Calls `take` with each clause in order. Together they hold all of the line's letters and digits. */
void clauses_cut(Tokens line, void (*take)(void *context, Tokens clause), void *context);

#endif
