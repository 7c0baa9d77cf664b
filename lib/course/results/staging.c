#include "staging.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/system.h"

static bool mirror(const char *from, const char *to);

/* With `names`, only those that are listed, or else only those that are not. */
static bool mirror_entries(const char *from, const char *to, const char *const *names, bool listed) {
    bool fine = true;
    for (int side = 0; side < 2 && fine; side++) {
        DIR *folder = opendir(side == 0 ? from : to);
        fine = folder != NULL;
        for (const struct dirent *entry; fine && (entry = readdir(folder)) != NULL;) {
            bool is_listed = false;
            for (const char *const *name = names; name != NULL && *name != NULL; name++) {
                is_listed |= strcmp(*name, entry->d_name) == 0;
            }
            char *source = memory_printf("%s/%s", from, entry->d_name);
            char *target = memory_printf("%s/%s", to, entry->d_name);
            struct stat status;
            fine = is_listed != listed || strcmp(entry->d_name, ".") == 0 ||
                   strcmp(entry->d_name, "..") == 0 || (side == 1 && lstat(source, &status) == 0) ||
                   mirror(source, target);
            free(source);
            free(target);
        }
        if (folder != NULL) {
            closedir(folder);
        }
    }
    return fine;
}

/* Makes `to` what `from` is, or is not, with hard links where there can be any. Sets errno. */
static bool mirror(const char *from, const char *to) {
    struct stat source;
    struct stat target;
    const bool exists = lstat(from, &source) == 0;
    if (!exists && errno != ENOENT) {
        return false;
    }
    if (lstat(to, &target) == 0) {
        if (exists && source.st_ino == target.st_ino) {
            return true;
        }
        if (!exists || !S_ISDIR(source.st_mode) || !S_ISDIR(target.st_mode)) {
            folder_remove(to);
        }
    }
    if (exists && S_ISDIR(source.st_mode)) {
        const bool made = mkdir(to, (source.st_mode & 07777) | S_IRWXU) == 0;
        if (made && geteuid() == 0 && chown(to, source.st_uid, source.st_gid) != 0 && errno != EPERM) {
            return false;
        }
        return (made || errno == EEXIST) && mirror_entries(from, to, NULL, false);
    }
    Buffer bytes = {0};
    const bool fine = !exists || linkat(AT_FDCWD, from, AT_FDCWD, to, 0) == 0 ||
                      (S_ISREG(source.st_mode) && file_read_small(from, SIZE_MAX, &bytes) &&
                       file_replace(to, buffer_span(&bytes), source.st_mode & 0777));
    buffer_free(&bytes);
    return fine;
}

static bool complain(const Staging *staging, Buffer *why) {
    buffer_printf(why, "cannot write %s: %s", staging->folder, strerror(errno));
    return false;
}

/* Once it has its final name, the copy stays until the folder is just like it. */
static bool finish_in_place(const Staging *staging) {
    const bool finished = mirror_entries(staging->ready, staging->folder, staging->ours, true) &&
                          rename(staging->ready, staging->next) == 0;
    if (finished) {
        folder_remove(staging->next);
    }
    return finished;
}

/* Under sudo, the results are the instructor's. */
static void give_to_instructor(const char *folder) {
    const char *user = getenv("SUDO_UID");
    const char *group = getenv("SUDO_GID");
    if (geteuid() == 0 && user != NULL && group != NULL) {
        folder_give(folder, (uid_t)strtoul(user, NULL, 10), (gid_t)strtoul(group, NULL, 10));
    }
}

bool staging_open(Staging *staging, const char *folder, const char *const *ours, Buffer *why) {
    const bool is_new = mkdir(folder, 0777) == 0;
    const int lock = is_new || errno == EEXIST ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock < 0 || (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)) {
        buffer_printf(why, "cannot use the folder %s: %s", folder,
                      lock < 0 ? strerror(errno) : "another huger-grade is writing it");
        close(lock);
        return false;
    }
    *staging = (Staging){ours, memory_checked(realpath(folder, NULL)), .lock = lock, .is_new = is_new};
    if (is_new) {
        give_to_instructor(staging->folder);
    }
    const char *name = strrchr(staging->folder, '/') + 1;
    char *parent = memory_string(span_between(staging->folder, name));
    struct stat inner;
    struct stat outer;
    staging->is_beside = fstat(lock, &inner) == 0 && stat(parent, &outer) == 0 &&
                         inner.st_dev == outer.st_dev && access(parent, W_OK) == 0 &&
                         !system_is_mount_point(lock);
    staging->next = staging->is_beside ? memory_printf("%s.%s.huger-next", parent, name)
                                       : memory_printf("%s/.huger-next", staging->folder);
    staging->ready = memory_printf("%s/.huger-ready", staging->folder);
    free(parent);
    folder_remove(staging->next);
    return access(staging->ready, F_OK) != 0 || finish_in_place(staging) || complain(staging, why);
}

bool staging_begin(const Staging *staging, Buffer *why) {
    struct stat status;
    return (fstat(staging->lock, &status) == 0 &&
            mkdir(staging->next, (status.st_mode & 07777) | S_IRWXU) == 0 &&
            mirror_entries(staging->folder, staging->next, staging->ours, true)) ||
           complain(staging, why);
}

bool staging_commit(Staging *staging, Buffer *why) {
    give_to_instructor(staging->next);
    if ((staging->is_beside && !mirror_entries(staging->folder, staging->next, staging->ours, false)) ||
        !system_sync(staging->lock)) {
        return complain(staging, why);
    }
    staging->is_new = false;
    if (!staging->is_beside || !system_exchange(staging->next, staging->folder)) {
        return (rename(staging->next, staging->ready) == 0 && finish_in_place(staging)) ||
               complain(staging, why);
    }
    /* A shell may stand in the old folder, so that is brought up to date too, and put back. */
    if (mirror_entries(staging->folder, staging->next, staging->ours, true) && system_sync(staging->lock)) {
        system_exchange(staging->next, staging->folder);
    }
    return true;
}

void staging_close(Staging *staging) {
    if (staging->folder == NULL) {
        return;
    }
    folder_remove(staging->next);
    if (staging->is_new) {
        rmdir(staging->folder);
    }
    close(staging->lock);
    free(staging->folder);
    free(staging->next);
    free(staging->ready);
}
