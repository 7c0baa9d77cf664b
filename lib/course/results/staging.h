/* Takes a folder from one whole state to the next: changes are made in a copy, which then takes its place. */
#ifndef HUGER_COURSE_RESULTS_STAGING_H
#define HUGER_COURSE_RESULTS_STAGING_H

#include "huger/base/buffer.h"

typedef struct {
    const char *const *ours; /* the names at its top that may change; ends in NULL */
    char *folder;            /* its real path */
    char *next;              /* the copy, whose files must be replaced and never written to */
    char *ready;             /* the copy, once whole, where the two cannot be exchanged */
    int lock;
    bool is_new;
    bool is_beside; /* otherwise the copy is inside the folder */
} Staging;

/* All three return false, adding why. */

/* Makes the folder if need be, keeps other jobs out of it, and finishes a change that was cut short. */
bool staging_open(Staging *staging, const char *folder, const char *const *ours, Buffer *why);
/* Makes the copy. */
bool staging_begin(const Staging *staging, Buffer *why);
bool staging_commit(Staging *staging, Buffer *why);
/* Drops what was not committed. It may be zeroed. */
void staging_close(Staging *staging);

#endif
