/* Builds, runs and judges one submission. */
#ifndef HUGER_COURSE_MARKING_H
#define HUGER_COURSE_MARKING_H

#include "huger/check/checker.h"
#include "huger/config/config.h"
#include "huger/course/download.h"
#include "huger/course/provided.h"
#include "huger/sandbox/sandbox.h"

typedef enum {
    STATUS_RAN,
    STATUS_NO_SOURCE,
    STATUS_COMPILE_ERROR,
    STATUS_TIMEOUT,
    STATUS_CRASH,
    STATUS_TOO_MUCH_OUTPUT,
    STATUS_NOT_GRADED /* the job's fault, never the student's */
} Fate;

const char *fate_name(Fate fate);

/* What every submission is held to. */
typedef struct {
    const Assignment *assignment;
    const Provided *provided;
    CheckOptions check;
} Syllabus;

typedef struct {
    Fate fate;
    Buffer output;
    Verdict verdict; /* graded */
} Mark;

/* Removes the student's folder. The caller frees the output and the verdict. */
Mark mark_student(Student *student, const Syllabus *syllabus, const Sandbox *sandbox, Checker *checker,
                  Source *source);

#endif
