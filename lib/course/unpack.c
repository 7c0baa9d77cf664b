#include "unpack.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bundle.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/sandbox/language.h"

enum { MOST_FOLDERS = 32 };

void student_add_file(Student *student, Span path, Span bytes) {
    if (student->drops_generated && path_is_generated(path)) {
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

/* Its files land beside it. */
static void open_archive(Student *student, Span path) {
    char *place = memory_printf("%s/%.*s", student->folder, (int)path.size, path.data);
    const char *slash = memrchr(path.data, '/', path.size);
    Buffer why = {0};
    Buffer bytes = {0};
    Bundle *bundle = bundle_open(place, true, &why);
    unlink(place);
    size_t entries = 0;
    for (Span name; bundle != NULL && student->refusal == NULL &&
                    entries++ < MAX_SUBMISSION_FILES * (size_t)MOST_FOLDERS &&
                    bundle_next(bundle, &name, &why);) {
        if (name.data[name.size - 1] != '/' &&
            bundle_read(bundle, MAX_SUBMISSION_BYTES - student->bytes, &bytes, &why)) {
            char *inner = memory_printf("%.*s%.*s", slash == NULL ? 0 : (int)(slash + 1 - path.data),
                                        path.data, (int)name.size, name.data);
            student_add_file(student, span_of(inner), buffer_span(&bytes));
            free(inner);
        }
    }
    if (why.size > 0 && student->refusal == NULL) {
        student->refusal =
            memory_printf("%.*s cannot be unpacked: %s", (int)path.size, path.data, buffer_string(&why));
    }
    if (bundle != NULL) {
        bundle_close(bundle);
    }
    buffer_free(&why);
    buffer_free(&bytes);
    free(place);
}

/* Keeps the name of the only entry at the top, if that is a folder. */
static bool note_only_folder(void *only, const char *path, int parent, const char *name,
                             const struct stat *status) {
    (void)parent;
    if (strcmp(path, name) != 0) {
        return true;
    }
    const bool first = ((Buffer *)only)->size == 0;
    buffer_text(only, name);
    return first && S_ISDIR(status->st_mode);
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
    char *aside = memory_printf("%s.outer", student->folder);
    for (found.size = 0; folder_walk(student->folder, note_only_folder, &found) && found.size > 0 &&
                         rename(student->folder, aside) == 0;
         found.size = 0) {
        char *inner = memory_printf("%s/%s", aside, buffer_string(&found));
        rename(inner, student->folder);
        rmdir(aside);
        free(inner);
    }
    free(aside);
    buffer_free(&found);
}
