/* The files that a course adds to every submission. */
#ifndef HUGER_COURSE_PROVIDED_H
#define HUGER_COURSE_PROVIDED_H

#include "huger/base/buffer.h"

typedef struct {
    Buffer path;
    Buffer bytes;
} ProvidedFile;

/* A zeroed one is empty. */
typedef struct {
    ProvidedFile *files;
    size_t count;
} Provided;

/* Opens the folder as a bundle, so no other thread may be at work. False, adding why, where it cannot be
 * read. */
bool provided_read(const char *folder, Provided *provided, Buffer *why);
/* Writes them over any of the same name. Sets errno. */
bool provided_put(const Provided *provided, const char *folder);
void provided_free(Provided *provided);

#endif
