#include "store.h"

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

static const char LOCK[] = RECORD_FOLDER "/lock";
static const char DRAFT[] = RECORD_FOLDER "/draft";
/* A draft gets this name once all of it is on the disk. */
static const char WHOLE_DRAFT[] = RECORD_FOLDER "/whole-draft";
/* Format 2 left a whole copy of the folder here where a job was killed in its last moments. */
static const char FORMAT_2_COPY[] = ".huger-ready";

static const struct {
    const char *folder;
    const char *ending;
} STUDENT_FILES[STUDENT_FILE_COUNT] = {{"feedback", ".html"},
                                       {"outputs", ".txt"},
                                       {"sources", ""},
                                       {RECORD_FOLDER "/pages", ".html"},
                                       {RECORD_FOLDER "/uploads", ".zip"}};

static const char *const CLASS_FILES[] = {"grades.csv", "results.jsonl", "index.html", "lecture.html"};
/* These are there only while all else agrees with the record, so that nobody uploads stale grades. */
static const char *const SITE_FILES[] = {"upload.csv", "feedback.zip"};

static char *path_in(const char *folder, const char *name) {
    return memory_printf("%s/%s", folder, name);
}

static bool exists_in(const char *folder, const char *name) {
    char *path = path_in(folder, name);
    const bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

/* Under sudo, the results are the instructor's. */
static void give_to_instructor(const char *folder) {
    const char *user = getenv("SUDO_UID");
    const char *group = getenv("SUDO_GID");
    if (geteuid() == 0 && user != NULL && group != NULL) {
        folder_give(folder, (uid_t)strtoul(user, NULL, 10), (gid_t)strtoul(group, NULL, 10));
    }
}

/* Moves a file or folder, if it is there, over whatever has its name in `to`. Sets errno. */
static bool move(const char *from, const char *to, const char *name) {
    char *source = path_in(from, name);
    char *target = path_in(to, name);
    struct stat status;
    bool moved = true;
    if (lstat(source, &status) == 0) {
        if (S_ISDIR(status.st_mode)) {
            folder_remove(target);
        }
        moved = rmdir(source) == 0 || rename(source, target) == 0;
    }
    free(source);
    free(target);
    return moved;
}

static int is_real_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* Moves what a folder holds into the folder of that name in `to`, and leaves the rest there alone. */
static bool merge(const char *from, const char *to, const char *name) {
    if (!exists_in(to, name)) {
        return move(from, to, name);
    }
    char *source = path_in(from, name);
    char *target = path_in(to, name);
    struct dirent **entries = NULL;
    const int count = scandir(source, &entries, is_real_entry, NULL);
    bool moved = count >= 0 || errno == ENOENT;
    for (int i = 0; i < count; i++) {
        moved = moved && move(source, target, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(source);
    free(target);
    return moved;
}

/* Moves a draft's files into the folder, and removes it. A second call goes on where the first stopped. */
static bool move_into_place(const char *draft, const char *folder) {
    bool moved = true;
    for (size_t i = 0; i < STUDENT_FILE_COUNT; i++) {
        moved = moved && merge(draft, folder, STUDENT_FILES[i].folder);
    }
    for (size_t i = 0; i < LENGTH_OF(CLASS_FILES); i++) {
        moved = moved && move(draft, folder, CLASS_FILES[i]);
    }
    for (size_t i = 0; i < LENGTH_OF(SITE_FILES); i++) {
        moved = moved && move(draft, folder, SITE_FILES[i]);
    }
    if (moved) {
        folder_remove(draft);
    }
    return moved;
}

/* A whole draft that still has its record gets its first name back before it is removed. Otherwise a part of
 * it could be left without the record, and be taken for one that took effect. */
static bool settle_drafts(const Store *store) {
    char *whole = path_in(store->folder, WHOLE_DRAFT);
    char *old_copy = path_in(store->folder, FORMAT_2_COPY);
    folder_remove(store->draft);
    bool settled = true;
    if (exists_in(whole, RECORD_NAME)) {
        settled = rename(whole, store->draft) == 0;
    } else if (access(whole, F_OK) == 0) {
        settled = move_into_place(whole, store->folder);
    } else if (access(old_copy, F_OK) == 0) {
        settled = move(old_copy, store->folder, RECORD_NAME) && move_into_place(old_copy, store->folder);
    }
    const int error = errno;
    folder_remove(store->draft);
    free(whole);
    free(old_copy);
    errno = error;
    return settled;
}

/* Only a lock on a regular file that is open for writing holds on every machine that shares the folder. A job
 * that leaves no results removes the file, so a lock counts only while its file still has the name. Returns
 * -1 and sets errno where it cannot be had. */
static int take_lock(const char *path) {
    const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        return -1;
    }
    struct stat locked;
    struct stat named;
    const bool is_taken = flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (is_taken || fstat(lock, &locked) != 0 || stat(path, &named) != 0 || locked.st_ino != named.st_ino) {
        close(lock);
        errno = EWOULDBLOCK;
        return -1;
    }
    return lock;
}

bool store_open(Store *store, const char *folder, Buffer *why) {
    char *record_folder = path_in(folder, RECORD_FOLDER);
    char *lock_path = path_in(folder, LOCK);
    const bool made_folder = mkdir(folder, 0777) == 0;
    const bool made_record_folder = mkdir(record_folder, 0777) == 0;
    const int lock = made_record_folder || errno == EEXIST ? take_lock(lock_path) : -1;
    if (lock < 0) {
        buffer_printf(why, "cannot use the folder %s: %s", folder,
                      errno == EWOULDBLOCK ? "another huger-grade is writing it" : strerror(errno));
    } else {
        *store = (Store){folder, path_in(folder, DRAFT), lock, made_folder};
        if (made_record_folder) {
            give_to_instructor(made_folder ? folder : record_folder);
        }
        if (!settle_drafts(store)) {
            buffer_printf(why, "cannot finish the last job in %s: %s", folder, strerror(errno));
        }
    }
    free(record_folder);
    free(lock_path);
    return why->size == 0;
}

void store_close(Store *store) {
    if (store->folder == NULL) {
        return;
    }
    folder_remove(store->draft);
    char *record_folder = path_in(store->folder, RECORD_FOLDER);
    const bool keeps_results = exists_in(store->folder, STUDENT_FILES[FILE_AUTOMATIC_PAGE].folder) ||
                               exists_in(store->folder, WHOLE_DRAFT);
    if (!keeps_results) {
        char *lock_path = path_in(store->folder, LOCK);
        unlink(lock_path);
        free(lock_path);
    }
    close(store->lock);
    rmdir(record_folder);
    if (store->made_folder) {
        rmdir(store->folder);
    }
    free(record_folder);
    free(store->draft);
}

char *student_file_name(StudentFile file, const char *page) {
    return memory_printf("%s/%s%s", STUDENT_FILES[file].folder, page, STUDENT_FILES[file].ending);
}

char *store_path(const Store *store, const char *name) {
    return path_in(exists_in(store->draft, name) ? store->draft : store->folder, name);
}

char *store_student_path(const Store *store, StudentFile file, const char *page) {
    char *name = student_file_name(file, page);
    char *path = store_path(store, name);
    free(name);
    return path;
}

bool store_has(const Store *store, StudentFile file, const char *page) {
    char *path = store_student_path(store, file, page);
    const bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

bool store_read(const Store *store, const char *name, Buffer *bytes) {
    char *path = store_path(store, name);
    const bool is_whole = file_read_small(path, SIZE_MAX, bytes);
    free(path);
    return is_whole;
}

bool store_read_student(const Store *store, StudentFile file, const char *page, size_t most, Buffer *bytes) {
    char *path = store_student_path(store, file, page);
    const bool is_whole = file_read_small(path, most, bytes);
    free(path);
    return is_whole;
}

static bool cannot_write(const Store *store, const char *name, Buffer *why) {
    buffer_printf(why, "cannot write %s/%s, so the grades are left as they were: %s", store->folder, name,
                  strerror(errno));
    return false;
}

bool store_put(const Store *store, const char *name, Span bytes, Buffer *why) {
    return folder_put(store->draft, span_of(name), bytes, 0666) || cannot_write(store, name, why);
}

bool store_put_student(const Store *store, StudentFile file, const char *page, Span bytes, Buffer *why) {
    char *name = student_file_name(file, page);
    const bool written = store_put(store, name, bytes, why);
    free(name);
    return written;
}

bool store_put_folder(const Store *store, const char *name, Buffer *why) {
    char *path = path_in(store->draft, name);
    const bool made = folder_make(path) || cannot_write(store, name, why);
    free(path);
    return made;
}

static bool take_away_site_files(const char *folder) {
    bool are_gone = true;
    for (size_t i = 0; i < LENGTH_OF(SITE_FILES); i++) {
        char *path = path_in(folder, SITE_FILES[i]);
        are_gone = are_gone && (unlink(path) == 0 || errno == ENOENT);
        free(path);
    }
    return are_gone;
}

bool store_save(Store *store, bool has_site_files, Buffer *why) {
    char *whole = path_in(store->folder, WHOLE_DRAFT);
    give_to_instructor(store->draft);
    const bool took_effect = system_sync(store->lock) && rename(store->draft, whole) == 0 &&
                             (!has_site_files || take_away_site_files(store->folder)) &&
                             move(whole, store->folder, RECORD_NAME);
    if (!took_effect) {
        cannot_write(store, RECORD_NAME, why);
        rename(whole, store->draft);
    } else if (!system_sync(store->lock) || !move_into_place(whole, store->folder)) {
        buffer_printf(why, "the grades are saved, but %s cannot be brought up to date: %s; run this again",
                      store->folder, strerror(errno));
    }
    free(whole);
    return why->size == 0;
}
