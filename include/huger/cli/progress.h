/* How far long work has come, on stderr. */
#ifndef HUGER_PROGRESS_H
#define HUGER_PROGRESS_H

#include "huger/cli/output.h"
#include "huger/solve/solver.h"

typedef enum { PROGRESS_AUTO, PROGRESS_ALWAYS, PROGRESS_NEVER } ProgressChoice;

typedef enum { UNIT_MOVES, UNIT_BYTES, UNIT_FILES, UNIT_STUDENTS } Unit;

typedef struct {
    ProgressChoice choice;
    const char *label;
    const Output *output;
    bool streams; /* the output grows all along, so a terminal that shows it has no room for progress */
    int64_t started_ms;
    int64_t due_ms;
    uint64_t done;
    Count total;
    Unit unit;
    bool has_terminal; /* this program, of those in a pipeline, has claimed it */
    bool showing;
} Progress;

/* Cheap enough to call for every buffer. */
void progress_update(Progress *progress, uint64_t done, Count total, Unit unit);
/* Call before anything else is written to the terminal. */
void progress_clear(Progress *progress);
void progress_end(Progress *progress);

#endif
