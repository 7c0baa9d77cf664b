/* Marks students on every core, each in a sandbox, under one scratch folder. */
#ifndef HUGER_COURSE_WORKSHOP_H
#define HUGER_COURSE_WORKSHOP_H

#include "huger/course/marking.h"

typedef struct Workshop Workshop;

/* From here on a signal only stops the work, until workshop_close has cleared up. `hidden` ends in NULL. */
Workshop *workshop_new(SandboxKind kind, size_t jobs, const char *const *hidden);
/* Makes the scratch folder and, if it `runs` programs, tries the sandbox. NULL, adding why, where either
 * fails. */
const char *workshop_open(Workshop *workshop, bool runs, Buffer *why);
/* Calls `take` with each student's mark, in order, until it returns false. True where it has had them all. */
bool workshop_mark(Workshop *workshop, Download *download, const Syllabus *syllabus,
                   bool (*take)(void *context, const Student *student, const Mark *mark), void *context);
/* Removes the folder. Returns the signal that stopped the work, or 0. */
int workshop_close(Workshop *workshop);

#endif
