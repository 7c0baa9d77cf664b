/* What pegs and disks are called. */
#ifndef HUGER_NAMES_H
#define HUGER_NAMES_H

#include "huger/base/span.h"
#include "huger/board/board.h"

enum { MAX_NAME_BYTES = 64 };

typedef struct {
    char text[MAX_NAME_BYTES + 16]; /* ends in NUL; the slack lets writers copy 16 bytes at a time */
    uint8_t size;
} Name;

typedef struct {
    Name pegs[MAX_PEGS];
    Name disks[PUZZLE_COUNT][DISK_UNKNOWN + 1];
    uint8_t most_pegs; /* a config's lists may name less than the largest game */
    uint8_t most_size[PUZZLE_COUNT];
} Names;

typedef enum { NAMING_LETTERS, NAMING_LOWERCASE, NAMING_NUMBERS, NAMING_LIST } Naming;

/* "huger" and "hanoi", in the order of Puzzle, then NULL. */
extern const char *const PUZZLE_NAMES[];

/* "pair", "pairs", "disk" or "disks". */
const char *puzzle_unit(Puzzle puzzle, uint64_t size);

/* "" for 1, else "s". */
const char *plural(uint64_t count);

static inline Span name_span(const Name *name) {
    return (Span){name->text, name->size};
}

/* Text past MAX_NAME_BYTES is dropped. */
Name name_of(Span text);

static inline void names_swap(Name *a, Name *b) {
    const Name held = *a;
    *a = *b;
    *b = held;
}

/* 1, 2, 3... or A...Z, AA... */
Name name_in_series(Naming naming, uint32_t number);

/* The place of `text` in a list, or -1. Letter case counts only where it tells two names apart. */
int name_find(const Name *names, size_t count, Span text);

/* The names that traces and positions always use. */
void names_default(Names *names);

/* For drawing an input's own names: what is not fit to print becomes a question mark. */
void names_make_printable(Names *names);

/* The disk that has this name, or DISK_UNKNOWN. */
Disk names_find_disk(const Names *names, Puzzle puzzle, Span text);

/* The same for default names, at once. */
Disk default_disk_named(Puzzle puzzle, Span text);
Name default_disk_name(Puzzle puzzle, Disk disk);

#endif
