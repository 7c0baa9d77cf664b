/* What a class's gradebooks and pages are written from, and their writers. */
#ifndef HUGER_COURSE_RESULTS_CLASS_VIEW_H
#define HUGER_COURSE_RESULTS_CLASS_VIEW_H

#include "roster.h"

typedef struct {
    const StudentRow *const *rows; /* by name */
    size_t count;
    Site site;
    const char *title;
    double max_score;
    const Visuals *visuals;
    const Roster *roster; /* NULL for none */
    const char *folder;   /* that has the students' pages */
} ClassView;

/* gradebook.c */
void write_grades(Buffer *out, const ClassView *class);
void write_results(Buffer *out, const ClassView *class);

/* site_upload.c. Each writes nothing where the site could not take it. */
void write_upload(Buffer *out, const ClassView *class);
void write_feedback_zip(Buffer *out, const ClassView *class);
bool class_is_anonymous(const ClassView *class);

/* class_page.c */
void write_class_page(Buffer *out, const ClassView *class);
void write_lecture_page(Buffer *out, const ClassView *class);
/* HTML that shows a fault, with none of the student's own words. */
void write_example(Buffer *out, const Visuals *visuals, const Names *names, const Fault *fault);

/* student_page.c. The stored page with the instructor's decision, and only the present one. False where that
 * is the page as it is stored. */
bool write_student_page(Buffer *out, const ClassView *class, const StudentRow *row);
/* Takes out its link to the class's page, which a student does not get. */
void unlink_student_page(Buffer *page);
void write_student_text(Buffer *out, const ClassView *class, const StudentRow *row);

#endif
