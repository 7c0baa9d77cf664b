/* How each course site names the files of a download. */
#ifndef HUGER_COURSE_DOWNLOAD_SITE_NAMES_H
#define HUGER_COURSE_DOWNLOAD_SITE_NAMES_H

#include "huger/base/span.h"

typedef enum { SITE_NONE, SITE_CANVAS, SITE_MOODLE, SITE_BLACKBOARD } Site;
/* In that order, then NULL. */
extern const char *const SITE_NAMES[];

/* Whether we know how to give it grades and feedback. */
static inline bool site_takes_uploads(Site site) {
    return site == SITE_CANVAS || site == SITE_MOODLE;
}

/* What follows the student's name and number in each of Moodle's names. */
#define MOODLE_MARK "_assignsubmission_"

/* A file or folder of the download. Its spans are in its path. */
typedef struct {
    char *path;     /* a folder's ends in a slash */
    Span site_name; /* the part of the path that the site wrote; empty where no site did */
    Span name;
    Span id;             /* empty where it is nobody's */
    Span file;           /* the student's own name for it; empty for a folder, a receipt or a link */
    Span return_address; /* how the name of a file of feedback for it starts */
    uint64_t attachment; /* Canvas's number for it */
    uint64_t attempt;    /* the digits of Blackboard's date */
    bool late;
    bool is_text_entry;
    size_t student;
} Handin;

/* Fills in all but the handin's `path` and `student`. False, leaving it alone, where the site does not name
 * files so. Blackboard's name and id still start with the assignment's title. */
bool site_name_parse(Site site, Span path, Handin *handin);

static inline bool path_is_folders(Span path) {
    return path.size > 0 && span_end(path)[-1] == '/';
}

#endif
