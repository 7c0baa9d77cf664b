/* Counts the names that a window's moves use. */
#ifndef HUGER_READ_NAMES_NAME_COUNTS_H
#define HUGER_READ_NAMES_NAME_COUNTS_H

#include "huger/read/moves/matcher.h"

enum { MAX_COUNTED_NAMES = 80, OPENING_MOVES = 8 };
/* How much other text among the moves a stage looks through. It bounds the time that prose takes. */
enum { MOST_PASSED_BYTES = 8 * 1024 };

/* The text in which a stage looks for moves, and how many of the matcher's steps it may take. */
typedef struct {
    Span text;
    size_t steps;
} Scope;

/* In order of first appearance. */
typedef struct {
    Name names[MAX_COUNTED_NAMES];
    uint32_t mentions[MAX_COUNTED_NAMES];
    size_t count;
} NameCounts;

typedef struct {
    NameCounts pegs;
    NameCounts disks;
    Name opening_sources[OPENING_MOVES]; /* several, because a heading may pass for the first move */
    Name first_target;
    Name last_target;
    bool names_no_first_source; /* as where moves give only the disk, or what it lies on */
    size_t moves;
    const char *first_move;
} UsedNames;

void names_count(NameCounts *counts, Span name, uint32_t mentions);
uint32_t names_mentions(const NameCounts *counts, Span name);
/* How many names are mentioned more than once. */
size_t names_count_recurring(const NameCounts *counts);

/* Adds to the counts. */
void used_names_count(Scope scope, const Reading *reading, Latitude latitude, UsedNames *used);

#endif
