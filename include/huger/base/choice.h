/* Picking a word from a fixed list, with help for a mistyped one. Lists end in NULL. */
#ifndef HUGER_CHOICE_H
#define HUGER_CHOICE_H

#include "huger/base/buffer.h"

/* The word's place in the list, whatever its letter case, or -1. */
int choice_find(Span word, const char *const *choices);

/* The choice within a few typing slips of the word, or NULL. */
const char *choice_nearest(Span word, const char *const *choices);

/* Adds "unknown WHAT 'word'; did you mean 'x'? (one of: x, y, z)". */
void choice_explain(Buffer *out, const char *what, Span word, const char *const *choices);

#endif
