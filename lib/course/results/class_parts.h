/* The parts of the class's two pages. */
#ifndef HUGER_COURSE_RESULTS_CLASS_PARTS_H
#define HUGER_COURSE_RESULTS_CLASS_PARTS_H

#include "class_view.h"

/* lecture_page.c. The page's start, the summary of the final grades, and their histogram. */
void write_class_opening(Buffer *out, const ClassView *class);
/* lecture_page.c. A card for each mistake that is somebody's first thing to fix. */
void write_mistakes(Buffer *out, const ClassView *class, bool names_students);

/* held_list.c. Those who wait for the instructor, grouped by reason, each with the evidence. */
void write_held_list(Buffer *out, const ClassView *class);

/* class_links.c. A link to one of the student's files. */
void add_file_link(Buffer *out, StudentFile file, const Member *member, Span text);
/* class_links.c. A link to their page, by their name in the roster if they have one. */
void add_name_link(Buffer *out, const ClassView *class, const Member *member);

/* Whether the check is sure of a first thing to fix. */
static inline bool result_has_mistake(const CheckResult *result) {
    return !result->ok && result->status != STATUS_NOT_GRADED && *result->doubt == '\0';
}

#endif
