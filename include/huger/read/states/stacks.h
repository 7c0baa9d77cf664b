/* Finds what can only be the disks on a peg, in text of any layout. */
#ifndef HUGER_READ_STATES_STACKS_H
#define HUGER_READ_STATES_STACKS_H

#include "huger/base/span.h"

enum { MAX_STACKS = 4 };

/* Disks in a row that shrink or grow by one, with the same between each two. */
typedef struct {
    size_t line;
    Span text;
    Span joint;
    size_t height;
    bool lettered;
    int64_t largest; /* disk, where they are numbered */
} Stack;

/* The first few of the tallest so far. It starts zeroed. */
typedef struct {
    Stack items[MAX_STACKS];
    size_t count;
} StackList;

void stacks_find(Span text, size_t line, StackList *stacks);

#endif
