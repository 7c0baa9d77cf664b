/* A student's grade, from the automatic check and the instructor's decision. This is the one place that says
 * who is held for review. */
#ifndef HUGER_COURSE_RESULTS_GRADE_H
#define HUGER_COURSE_RESULTS_GRADE_H

#include "decisions.h"

typedef enum {
    GRADE_AUTOMATIC,
    GRADE_DECIDED, /* the instructor has set, accepted or adjusted it, or commented on it */
    GRADE_HELD,    /* it waits for the instructor */
    GRADE_MISSING  /* the machine could not check the work, and nobody has given a score */
} GradeKind;

typedef struct {
    const StudentRow *row;
    const Decision *decision;
    GradeKind kind;
    bool is_set;  /* the score starts from the decision's, and not from the check's */
    double score; /* for one that is held, what is certain so far */
    bool passed;
    char *reason;  /* for a hold, in a sentence; otherwise NULL */
    char *heading; /* the same in a few words, which all who are held for that reason share */
} Grade;

/* Whether the result would be held if there were no decision. */
bool result_needs_review(const CheckResult *result, const Rubric *rubric);

/* What a job has done to one row. */
typedef struct {
    bool was_graded;
    bool replaced_a_grade;
    bool old_grade_needed_review;
    bool has_new_upload; /* in place of another */
} RowChange;

/* Brings the row's memory of its decision up to date. A decision that is first read in a job which replaces
 * the grade was made before anyone could see the new one, so it is about the old one. */
void row_remember_decision(StudentRow *row, const Decision *decision, const RowChange *change,
                           const Rubric *rubric);

/* Both must outlive the grade. */
Grade grade_of(const StudentRow *row, const Decision *decision, const Rubric *rubric);
void grade_free(Grade *grade);

/* True where it may be sent to the student and the gradebook. */
static inline bool grade_is_final(const Grade *grade) {
    return grade->kind == GRADE_AUTOMATIC || grade->kind == GRADE_DECIDED;
}

/* True where the score is not simply the check's. */
static inline bool grade_is_changed(const Grade *grade) {
    return grade->is_set || grade->decision->adjust != 0;
}

/* The instructor's, or an empty one. */
static inline const char *grade_comment(const Grade *grade) {
    return grade->kind == GRADE_DECIDED ? grade->decision->comment : "";
}

#endif
