/* Who is who: decided once, from all the names in a download. */
#ifndef HUGER_COURSE_DOWNLOAD_LAYOUT_H
#define HUGER_COURSE_DOWNLOAD_LAYOUT_H

#include "huger/course/download/download.h"

/* A file or folder of the download. Its spans are in its path. */
typedef struct {
    char *path; /* a folder's ends in a slash */
    Span name;
    Span id;   /* empty where it is nobody's */
    Span file; /* the student's own name for it; empty for a folder, a receipt or a link */
    Span return_address;
    Span attempt; /* Blackboard's time */
    uint64_t attachment;
    bool late;
    bool is_text_entry;
    size_t student;
} Handin;

/* For one path, into a zeroed handin. False where the site does not name files so. */
bool layout_parse(Site site, Span path, Handin *handin);
/* Fills them in from their paths, sorts them by id, and sets the download's site. False, adding why, where
 * they have a site's shape only in part. */
bool layout_decide(Handin *handins, size_t count, const DownloadClues *clues, bool is_folder,
                   Download *download, Buffer *why);

#endif
