#include "huger/course/download/unpack.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/course/download/bundle.h"

enum { MOST_FOLDERS = 32 };

bool student_leaves_out(const Student *student, Span path) {
    return student->languages != 0 && path_is_generated(path);
}

void student_add_file(Student *student, Span path, Span bytes) {
    if (student_leaves_out(student, path)) {
        return;
    }
    student->bytes += bytes.size;
    if (student->bytes > MAX_SUBMISSION_BYTES || ++student->files > MAX_SUBMISSION_FILES ||
        span_count(path, '/') > MOST_FOLDERS) {
        student->refusal = memory_printf("it is past the limit of %d MiB in %d files, %d folders deep",
                                         MAX_SUBMISSION_BYTES >> 20, MAX_SUBMISSION_FILES, MOST_FOLDERS);
    } else if (!folder_put(student->folder, path, bytes, S_IRWXU)) {
        student->is_unlucky = errno == ENOSPC || errno == EDQUOT || errno == EIO || errno == EMFILE;
        student->refusal = memory_printf("a file cannot be saved: %s", strerror(errno));
    }
}

static bool note_archive(void *paths, const char *path, int parent, const char *name,
                         const struct stat *status) {
    (void)parent, (void)name;
    buffer_add(
        paths,
        (Span){path, S_ISREG(status->st_mode) && path_is_archive(span_of(path)) ? strlen(path) + 1 : 0});
    return true;
}

/* Keeps the name of the only entry at the top, if that is a folder. A Python package needs its own. */
static bool note_only_folder(void *only, const char *path, int parent, const char *name,
                             const struct stat *status) {
    (void)parent;
    if (strcmp(path, name) != 0) {
        return span_count(span_of(path), '/') > 1 || !path_matches(name, "__init__.py\n__main__.py");
    }
    const bool first = ((Buffer *)only)->size == 0;
    buffer_text(only, name);
    return first && S_ISDIR(status->st_mode);
}

static void lift_only_folder(const char *folder) {
    char *aside = memory_printf("%s.outer", folder);
    Buffer only = {0};
    for (; folder_walk(folder, note_only_folder, &only) && only.size > 0 && rename(folder, aside) == 0;
         only.size = 0) {
        char *inner = memory_printf("%s/%s", aside, buffer_string(&only));
        rename(inner, folder);
        rmdir(aside);
        free(inner);
    }
    buffer_free(&only);
    free(aside);
}

static bool is_free_above(void *context, const char *path, int parent, const char *name,
                          const struct stat *status) {
    (void)context, (void)status;
    char *above = memory_printf("../%s", name);
    const bool is_free = strcmp(path, name) != 0 || faccessat(parent, above, F_OK, 0) != 0;
    free(above);
    return is_free;
}

static bool move_up(void *context, const char *path, int parent, const char *name,
                    const struct stat *status) {
    (void)context, (void)status;
    char *above = memory_printf("../%s", name);
    const bool moved = strcmp(path, name) != 0 || renameat(parent, name, parent, above) == 0;
    free(above);
    return moved;
}

/* Its files land beside it, without a folder that wraps them all. Where one of their names is taken, they
 * stay in a folder with the archive's name. */
static void open_archive(Student *student, Span path) {
    char *place = memory_printf("%s/%.*s", student->folder, (int)path.size, path.data);
    Buffer why = {0};
    Buffer bytes = {0};
    Bundle *bundle = bundle_open(place, BUNDLE_CONTENTS, &why);
    unlink(place);
    size_t entries = 0;
    for (Span name; bundle != NULL && student->refusal == NULL &&
                    entries++ < MAX_SUBMISSION_FILES * (size_t)MOST_FOLDERS &&
                    bundle_next(bundle, &name, &why);) {
        if (name.data[name.size - 1] != '/' &&
            bundle_read(bundle, MAX_SUBMISSION_BYTES - student->bytes, &bytes, &why)) {
            char *inner = memory_printf("%.*s/%.*s", (int)path.size, path.data, (int)name.size, name.data);
            student_add_file(student, span_of(inner), buffer_span(&bytes));
            free(inner);
        }
    }
    if (why.size > 0 && student->damage == NULL) {
        student->damage =
            memory_printf("%.*s cannot be unpacked: %s", (int)path.size, path.data, buffer_string(&why));
    }
    if (bundle != NULL) {
        bundle_close(bundle);
    }
    lift_only_folder(place);
    if (folder_walk(place, is_free_above, NULL) && folder_walk(place, move_up, NULL)) {
        rmdir(place);
    }
    buffer_free(&why);
    buffer_free(&bytes);
    free(place);
}

void student_unpack(Student *student) {
    Buffer found = {0};
    for (size_t depth = 0;
         student->refusal == NULL && folder_walk(student->folder, note_archive, &found) && found.size > 0;
         depth++, found.size = 0) {
        if (depth == MAX_NESTING) {
            student->refusal =
                memory_printf("it has archives within archives, more than %d deep", MAX_NESTING);
        }
        for (Span rest = buffer_span(&found); rest.size > 0 && student->refusal == NULL;) {
            open_archive(student, span_cut(&rest, '\0'));
        }
    }
    lift_only_folder(student->folder);
    buffer_free(&found);
}
