#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"

enum { DEEPEST = 100, PAGE_BYTES = 4096 };

typedef struct {
    bool (*visit)(void *context, const char *path, int parent, const char *name, const struct stat *status);
    void *context;
    Buffer path;
} TreeWalk;

static bool walk_in(TreeWalk *walk, int parent, const char *name, size_t depth) {
    const int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    int fd = openat(parent, name, flags);
    if (fd < 0 && errno == EACCES && fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW) == 0) {
        fd = openat(parent, name, flags);
    }
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    const size_t size = walk->path.size;
    bool fine = depth < DEEPEST;
    for (const struct dirent *entry; fine && folder != NULL && (entry = readdir(folder)) != NULL;
         walk->path.size = size) {
        struct stat status;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            fstatat(fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
            buffer_printf(&walk->path, "%s%s", size > 0 ? "/" : "", entry->d_name);
            fine = (!S_ISDIR(status.st_mode) || walk_in(walk, fd, entry->d_name, depth + 1)) &&
                   walk->visit(walk->context, buffer_string(&walk->path), fd, entry->d_name, &status);
        }
    }
    if (folder != NULL) {
        closedir(folder);
    }
    return fine;
}

bool folder_walk(const char *folder,
                 bool (*visit)(void *context, const char *path, int parent, const char *name,
                               const struct stat *status),
                 void *context) {
    TreeWalk walk = {visit, context, {0}};
    const bool fine = walk_in(&walk, AT_FDCWD, folder, 0);
    buffer_free(&walk.path);
    return fine;
}

static bool remove_entry(void *context, const char *path, int parent, const char *name,
                         const struct stat *status) {
    (void)context, (void)path;
    fchmod(parent, S_IRWXU);
    unlinkat(parent, name, S_ISDIR(status->st_mode) ? AT_REMOVEDIR : 0);
    return true;
}

void folder_remove(const char *folder) {
    folder_walk(folder, remove_entry, NULL);
    remove(folder);
}

static bool give_entry(void *owner, const char *path, int parent, const char *name,
                       const struct stat *status) {
    (void)path, (void)status;
    return fchownat(parent, name, ((const id_t *)owner)[0], ((const id_t *)owner)[1], AT_SYMLINK_NOFOLLOW) ==
           0;
}

bool folder_give(const char *folder, uid_t owner, gid_t group) {
    return folder_walk(folder, give_entry, (id_t[]){owner, group}) && chown(folder, owner, group) == 0;
}

static bool weigh_entry(void *left, const char *path, int parent, const char *name,
                        const struct stat *status) {
    (void)path, (void)parent, (void)name;
    return !__builtin_sub_overflow(*(uint64_t *)left, PAGE_BYTES + 512 * (uint64_t)status->st_blocks,
                                   (uint64_t *)left);
}

bool folder_fits(const char *folder, uint64_t most_bytes) {
    return folder_walk(folder, weigh_entry, &most_bytes);
}

bool folder_make(const char *path) {
    if (mkdir(path, 0777) == 0 || errno == EEXIST) {
        return true;
    }
    if (errno != ENOENT) {
        return false;
    }
    char *copy = memory_printf("%s", path);
    const bool has_parent = folder_make(dirname(copy));
    free(copy);
    return has_parent && mkdir(path, 0777) == 0;
}

bool folder_put(const char *folder, Span path, Span bytes, mode_t mode) {
    Buffer place = {0};
    int error = 0;
    buffer_text(&place, folder);
    for (Span part; span_next_field(&path, "/\\", &part);) {
        if (!span_is(part, ".") && !span_is(part, "..")) {
            error = mkdir(buffer_string(&place), 0777) != 0 && errno != EEXIST && error == 0 ? errno : error;
            buffer_printf(&place, "/%.*s", (int)part.size, part.data);
        }
    }
    const bool written = file_replace(buffer_string(&place), bytes, mode);
    error = error != 0 ? error : errno;
    buffer_free(&place);
    errno = error;
    return written;
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool path_is_within(const char *path, const char *place) {
    char *copy = memory_printf("%s", path);
    char *inner = realpath(path, NULL);
    inner = inner != NULL ? inner : realpath(dirname(copy), NULL);
    char *outer = realpath(place, NULL);
    const size_t size = outer != NULL ? strlen(outer) : 0;
    const bool within = inner != NULL && outer != NULL && strncmp(inner, outer, size) == 0 &&
                        (size == 1 || inner[size] == '/' || inner[size] == '\0');
    free(copy);
    free(inner);
    free(outer);
    return within;
}

bool path_is_litter(Span path) {
    bool litter = false;
    for (Span part; span_next_field(&path, "/\\", &part);) {
        litter |= (part.data[0] == '.' && !span_is(part, ".") && !span_is(part, "..")) ||
                  span_is(part, "__MACOSX") || span_is(part, "Thumbs.db") || span_is(part, "desktop.ini");
    }
    return litter;
}
