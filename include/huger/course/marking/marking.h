/* Builds, runs and judges one submission. */
#ifndef HUGER_COURSE_MARKING_MARKING_H
#define HUGER_COURSE_MARKING_MARKING_H

#include "huger/course/download/download.h"
#include "huger/course/marking/rules.h"
#include "huger/sandbox/sandbox.h"

enum { BUILD_SECONDS = 60, BUILD_MEMORY_MB = 2048, LEAST_OUTPUT = 8 << 20 };

typedef enum {
    STATUS_RAN,
    STATUS_NO_SOURCE,
    STATUS_COMPILE_ERROR,
    STATUS_TIMEOUT,
    STATUS_CRASH,
    STATUS_TOO_MUCH_OUTPUT,
    STATUS_NOT_GRADED /* the job's fault, never the student's */
} MarkStatus;

/* In that order, then NULL. */
extern const char *const STATUS_NAMES[];

/* What one thread marks with. */
typedef struct {
    Sandbox sandbox;
    Checker *checker;
    Source *source;
} Marker;

typedef struct {
    MarkStatus status;
    FileSet files;            /* the student's own, as they were built */
    size_t source_count;      /* the first of those are its sources */
    const Language *language; /* that the assignment names and the program is in, or NULL */
    char *toolchain; /* the versions of its compiler and its like; NULL or empty where there are none */
    Buffer output;
    Verdict verdict;
} Mark;

/* Removes the student's folder. The verdict is graded. */
Mark mark_student(Student *student, const MarkingRules *rules, const Marker *marker);
void mark_free(Mark *mark);

#endif
