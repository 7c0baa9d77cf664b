/* Cuts a row into runs of ink, before it is known what disks look like. */
#ifndef HUGER_READ_PICTURES_INK_RUNS_H
#define HUGER_READ_PICTURES_INK_RUNS_H

#include "sighting.h"

enum { MAX_INK_RUNS = 24, NO_NUMBER = -1 };

typedef struct {
    Outline outline;
    size_t start;
    int64_t number; /* the one inside it, or NO_NUMBER */
    bool is_word;   /* so that it is no disk */
    bool has_text;  /* letters or digits, other than the I or 0 that may stand for a bare pole */
} InkRun;

typedef struct {
    InkRun items[MAX_INK_RUNS];
    size_t count;
} InkRuns;

/* One way to cut a row. */
typedef struct {
    const char *paper; /* marks that stand for a blank */
    bool spaced;       /* one blank between like marks is part of a disk, as in * * * */
} Inking;

void ink_runs_find(Strip strip, Inking inking, InkRuns *inks);

static inline size_t ink_run_end(const InkRun *ink) {
    return ink->start + ink->outline.width;
}

/* True for an upright line, which is a pole and never the smallest disk. */
bool ink_run_is_stroke(const InkRun *ink);

/* How many of the runs look just as this one does. */
size_t ink_runs_count_like(const InkRuns *runs, const InkRun *ink);

#endif
