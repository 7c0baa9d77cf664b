/* Source files as editors on Windows save them, made fit for a compiler here. */
#ifndef HUGER_COURSE_RECODING_H
#define HUGER_COURSE_RECODING_H

#include "huger/input/source.h"

/* Rewrites as UTF-8 those that have a byte-order mark, and those that are not UTF-8 where the language needs
 * it. Sets errno. */
bool recode_sources(const char *folder, Source *source);

#endif
