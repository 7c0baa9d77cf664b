/* index.html: the class at a glance, fit to project. */
#ifndef HUGER_COURSE_CLASS_PAGE_H
#define HUGER_COURSE_CLASS_PAGE_H

#include "huger/course/marking.h"
#include "huger/report/report.h"

enum { SCORE_BANDS = 10 };

typedef struct {
    const char *mistake;
    size_t count;
    Buffer example;
} CommonMistake;

/* A zeroed one is empty. */
typedef struct {
    size_t bands[SCORE_BANDS];
    size_t graded;
    size_t passed;
    double total;
    double max_score;
    CommonMistake *mistakes;
    size_t mistake_count;
    Buffer rows;
} ClassPage;

/* In a few words. */
const char *mistake_of(const Fault *fault);
/* `page` is the name of the student's own, under feedback/. */
void class_page_add(ClassPage *class, const Visuals *visuals, const Student *student, const Mark *mark,
                    const char *page);
/* Frees what the class holds. */
void class_page_close(ClassPage *class, const Visuals *visuals, const char *title, Buffer *out);

#endif
