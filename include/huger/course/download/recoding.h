/* Files as editors and spreadsheets on Windows save them, made UTF-8. */
#ifndef HUGER_COURSE_DOWNLOAD_RECODING_H
#define HUGER_COURSE_DOWNLOAD_RECODING_H

#include "huger/base/buffer.h"

/* Adds the file, with a newline for each line end. Sets errno. */
bool read_saved_text(const char *path, size_t most, Buffer *text);

/* Rewrites as UTF-8 those that have a byte-order mark, and those that are not UTF-8 where the language needs
 * it. Gives files the names that their language demands. Sets errno. */
bool recode_sources(const char *folder);

#endif
