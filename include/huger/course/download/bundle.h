/* The files of an archive, a folder or a lone file, alike, through libarchive. Links and litter are left out.
 */
#ifndef HUGER_COURSE_DOWNLOAD_BUNDLE_H
#define HUGER_COURSE_DOWNLOAD_BUNDLE_H

#include "huger/base/buffer.h"

typedef struct Bundle Bundle;

/* An archive's or a folder's contents; a folder's or else the file itself; or either under its own name. */
typedef enum { BUNDLE_CONTENTS, BUNDLE_UNOPENED, BUNDLE_WHOLE } BundleView;

/* NULL, adding why, where it cannot be. With a folder or a
 * lone file, libarchive changes the working directory of the whole process for moments, so no other thread
 * may be at work. */
Bundle *bundle_open(const char *path, BundleView view, Buffer *why);
/* Moves to the next file or folder. Its path, from the bundle's top, lasts until the next call, and a
 * folder's ends in a slash. False at the end, and where it adds why it cannot go on. */
bool bundle_next(Bundle *bundle, Span *path, Buffer *why);
/* Replaces `bytes` by the file's, or by one more than `most` of them. False, adding why, where it is damaged.
 */
bool bundle_read(Bundle *bundle, size_t most, Buffer *bytes, Buffer *why);
void bundle_close(Bundle *bundle);
/* By its name. */
bool path_is_archive(Span path);

/* Adds the name, with %XX for each byte that is not fit to print. */
void bundle_add_plain_name(Buffer *out, Span name);

/* An archive that grows in `out`, of the kind that its ending says: .zip, .tar, .tgz or .7z. */
typedef struct archive Packer;
Packer *packer_new(Buffer *out, const char *ending);
void packer_add(Packer *packer, const char *name, Span bytes);
/* Ends and frees it. */
void packer_close(Packer *packer);

#endif
