/* Whose a file in a download is, by the way that its course site names it. */
#ifndef HUGER_COURSE_HANDIN_H
#define HUGER_COURSE_HANDIN_H

#include "huger/base/span.h"

typedef enum { SITE_NONE, SITE_CANVAS, SITE_MOODLE, SITE_COUNT } Site;

/* Its spans are in the path. */
typedef struct {
    Site site;
    Span student;
    Span id;
    bool late;
    uint64_t attachment; /* Canvas's number for the file, which rises with time */
    Span return_address; /* what a feedback file's name must start with; empty where the site takes none */
    Span file;           /* the student's own name for it; empty for the folder itself */
} Handin;

/* False where the path is not in that site's form. Any path is in SITE_NONE's: a file or folder for each
 * student. */
bool handin_parse(Span path, Site site, Handin *handin);

#endif
