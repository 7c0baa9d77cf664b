/* What a class's gradebooks and pages are written from, and their writers. */
#ifndef HUGER_COURSE_RESULTS_CLASS_VIEW_H
#define HUGER_COURSE_RESULTS_CLASS_VIEW_H

#include "grade.h"
#include "huger/report/report.h"
#include "roster.h"
#include "store.h"

/* A student or a group. */
typedef struct {
    Grade grade;
    bool is_in_roster;
    Buffer roster_names; /* theirs, or those of the group's members */
} Member;

typedef struct {
    Member *members;       /* in the order of the record's rows */
    const Member **sorted; /* by name */
    size_t count;
    Site site;
    const char *title;
    const char *command; /* that applies decisions.csv, but for its -o */
    double max_score;
    const Visuals *visuals;
    const Roster *roster; /* NULL for none */
    const Store *store;
} ClassView;

/* The grade of the person on this line of the roster, or NULL. */
static inline const Grade *class_grade_on_line(const ClassView *class, size_t line) {
    const size_t owner = class->roster->owners[line];
    return owner != SIZE_MAX ? &class->members[owner].grade : NULL;
}

/* gradebook.c */
void write_grades(Buffer *out, const ClassView *class);
void write_results(Buffer *out, const ClassView *class);

/* site_upload.c. Each writes nothing where the site could not safely take it. */
void write_upload(Buffer *out, const ClassView *class);
void write_feedback_zip(Buffer *out, const ClassView *class);
bool class_is_anonymous(const ClassView *class);

/* class_page.c */
void write_class_page(Buffer *out, const ClassView *class);

/* lecture_page.c */
void write_lecture_page(Buffer *out, const ClassView *class);

/* student_page.c. A student's feedback, with the instructor's decision. */
void write_student_page(Buffer *out, const ClassView *class, const Grade *grade);
void write_student_text(Buffer *out, const ClassView *class, const Grade *grade);
/* The text of the automatic check's report, without its score. */
Span result_findings(const CheckResult *result);

#endif
