/* Who is who: decided once, from all the names in a download. */
#ifndef HUGER_COURSE_DOWNLOAD_LAYOUT_H
#define HUGER_COURSE_DOWNLOAD_LAYOUT_H

#include "huger/course/download/download.h"
#include "huger/course/download/site_names.h"

/* Fills the handins in from their paths, sorts them by id, and sets the download's site. False, adding why,
 * where they have a site's shape only in part. */
bool layout_decide(Handin *handins, size_t count, const DownloadClues *clues, bool is_folder,
                   Download *download, Buffer *why);

/* Whether a file at the top of a download shows that all of it is one student's, as `main.c` does where the
 * students who were graded before each have a `main.c` in their folder. */
bool layout_is_students_own_file(const char *name, const DownloadClues *clues);

#endif
