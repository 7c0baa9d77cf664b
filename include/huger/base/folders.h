/* Folders that hold students' files. Nothing here follows a symbolic link. */
#ifndef HUGER_COURSE_FOLDERS_H
#define HUGER_COURSE_FOLDERS_H

#include <sys/stat.h>

#include "huger/base/buffer.h"

/* Calls `visit` with all that is under a folder, a folder after its contents. `path` is from the top one, and
 * `parent` and `name` serve the *at calls. Returns false, having stopped, where `visit` does or it is too
 * deep. */
bool folder_walk(const char *folder,
                 bool (*visit)(void *context, const char *path, int parent, const char *name,
                               const struct stat *status),
                 void *context);
/* Or a file. */
void folder_remove(const char *folder);
bool folder_give(const char *folder, uid_t owner, gid_t group);
/* True where it holds no more than this, counting a page for each name. */
bool folder_fits(const char *folder, uint64_t most_bytes);
/* Makes a folder, and any on its way. Sets errno. */
bool folder_make(const char *path);
/* Writes a file, and any folders on its way. Whatever `path` says, it lands inside `folder`. Sets errno. */
bool folder_put(const char *folder, Span path, Span bytes, mode_t mode);
/* What follows its last slash. */
const char *path_base_name(const char *path);
/* True where `path`, which need not exist yet, is `place` or lies under it. */
bool path_is_within(const char *path, const char *place);
/* True for what a system or an editor leaves about: hidden names, and __MACOSX. */
bool path_is_litter(Span path);

#endif
