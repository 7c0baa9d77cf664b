/* Marks students on every core, each in a sandbox, under one scratch folder. */
#ifndef HUGER_COURSE_MARKING_MARKING_POOL_H
#define HUGER_COURSE_MARKING_MARKING_POOL_H

#include "huger/course/marking/marking.h"

typedef struct MarkingPool MarkingPool;

/* From here on a signal only stops the work, until marking_pool_close has cleared up. `hidden` ends in NULL.
 */
MarkingPool *marking_pool_new(SandboxKind kind, size_t jobs, const char *const *hidden);
/* Makes the scratch folder and, if it `runs` programs, tries the sandbox. NULL, adding why, where either
 * fails. The folder goes even if this process is killed. */
const char *marking_pool_open(MarkingPool *markers, bool runs, Buffer *why);
/* These two are for use while marking_pool_mark is not. All the markers share the toolchain. */
Toolchain *marking_pool_toolchain(MarkingPool *markers);
const Marker *marking_pool_first(const MarkingPool *markers);
/* Calls `take` with each student's mark, in order, until it returns false. True where it has had them all. */
bool marking_pool_mark(MarkingPool *markers, Download *download, const MarkingRules *rules,
                       bool (*take)(void *context, const Student *student, const Mark *mark), void *context);
/* Removes the folder. Returns the signal that stopped the work, or 0. */
int marking_pool_close(MarkingPool *markers);

#endif
