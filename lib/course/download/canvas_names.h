/* Canvas adds -1, -2 or a UUID to a name that the student has uploaded before, and students end names so too.
 */
#ifndef HUGER_COURSE_DOWNLOAD_CANVAS_NAMES_H
#define HUGER_COURSE_DOWNLOAD_CANVAS_NAMES_H

#include "huger/course/download/site_names.h"

/* In the folder that has these uploads, removes earlier versions, and gives files the names that others know
 * them by. A name that a file or `mentions` has is the student's own. */
void canvas_restore_names(const char *folder, const Handin *handins, size_t count, Span mentions);

#endif
