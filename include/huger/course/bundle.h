/* The files of an archive, a folder or a lone file, alike, through libarchive. Links and litter are left out.
 */
#ifndef HUGER_COURSE_BUNDLE_H
#define HUGER_COURSE_BUNDLE_H

#include "huger/base/buffer.h"

typedef struct Bundle Bundle;

/* A file is opened as an archive where `is_archive`. NULL, adding why, where it cannot be. With a folder or a
 * lone file, libarchive changes the working directory of the whole process for moments, so no other thread
 * may be at work. */
Bundle *bundle_open(const char *path, bool is_archive, Buffer *why);
/* Moves to the next file or folder. Its path, from the bundle's top, lasts until the next call, and a
 * folder's ends in a slash. False at the end, and where it adds why it cannot go on. */
bool bundle_next(Bundle *bundle, Span *path, Buffer *why);
/* Replaces `bytes` by the file's, or by one more than `most` of them. False, adding why, where it is damaged.
 */
bool bundle_read(Bundle *bundle, size_t most, Buffer *bytes, Buffer *why);
void bundle_close(Bundle *bundle);
/* By its name. */
bool path_is_archive(Span path);

/* A zip that grows in `out`. */
typedef struct archive Zip;
Zip *zip_new(Buffer *out);
void zip_add(Zip *zip, const char *name, Span bytes);
/* Ends and frees it. */
void zip_close(Zip *zip);

#endif
