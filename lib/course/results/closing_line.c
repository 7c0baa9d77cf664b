#include "closing_line.h"

#include <stdlib.h>

#include "huger/base/memory.h"

enum { MOST_NAMED = 5 };

static void add_count(Buffer *out, size_t count, const char *what) {
    if (count > 0) {
        buffer_printf(out, ", %zu %s", count, what);
    }
}

static const char *next_step(const ClassView *class) {
    if (class->site == SITE_CANVAS) {
        return class_is_anonymous(class) ? ", and give Canvas feedback.zip; it imports no anonymous grades, "
                                           "so there is no upload.csv"
                                         : ", and give Canvas upload.csv and feedback.zip";
    }
    return class->site != SITE_MOODLE ? ""
           : class->roster != NULL    ? ", and give Moodle upload.csv and feedback.zip"
                                   : "; upload.csv needs --roster with Moodle's grading worksheet, and for "
                                     "groups so does feedback.zip";
}

static int by_address(const void *a, const void *b) {
    const StudentRow *x = *(const StudentRow *const *)a;
    const StudentRow *y = *(const StudentRow *const *)b;
    return ((uintptr_t)x > (uintptr_t)y) - ((uintptr_t)x < (uintptr_t)y);
}

static void add_unlisted(Buffer *out, const ClassView *class) {
    const size_t count = class->roster->table.count;
    const StudentRow **owners = memory_copy(class->roster->owners, count * sizeof(const StudentRow *));
    qsort(owners, count, sizeof(const StudentRow *), by_address);
    size_t unlisted = 0;
    for (size_t i = 0; i < class->count; i++) {
        if (bsearch(&class->rows[i], owners, count, sizeof(const StudentRow *), by_address) == NULL &&
            unlisted++ < MOST_NAMED) {
            buffer_printf(out, "%s%s", unlisted == 1 ? "; not in the roster, so not uploaded: " : ", ",
                          class->rows[i]->name);
        }
    }
    add_count(out, unlisted - MIN(unlisted, MOST_NAMED), "more");
    free(owners);
}

void write_closing_line(Buffer *out, const ClassView *class, const Changes *changes) {
    size_t passed = 0;
    size_t held = 0;
    size_t decided = 0;
    size_t ungraded = 0;
    for (size_t i = 0; i < class->count; i++) {
        const StudentRow *row = class->rows[i];
        passed += row_has_passed(row, class->max_score);
        held += row_is_held(row);
        decided += row->is_decided;
        ungraded += !row_has_grade(row) && !row_is_held(row);
    }
    buffer_printf(out, "%zu of %zu passed", passed, class->count);
    add_count(out, held, "held for review");
    add_count(out, decided, "decided");
    add_count(out, ungraded, "not graded");
    if (changes->downloaded > 0) {
        buffer_printf(
            out, class->site == SITE_NONE ? "; read as a file or folder each" : "; read as %s's download",
            SITE_NAMES[class->site]);
    }
    if (changes->downloaded > 0 && changes->replaced + changes->kept > 0) {
        buffer_printf(out, ": %zu new, %zu replaced, %zu kept",
                      class->count - changes->replaced - changes->kept, changes->replaced, changes->kept);
        add_count(out, changes->overruled, "regraded but still scored by decisions.csv");
    }
    buffer_printf(out, "; see index.html and grades.csv%s", next_step(class));
    if (class->roster != NULL) {
        add_unlisted(out, class);
    }
    if (changes->saved_grades != NULL) {
        buffer_printf(out, "; your changed grades.csv is now %s, and scores of your own go in decisions.csv",
                      changes->saved_grades);
    }
    buffer_char(out, '\n');
}
