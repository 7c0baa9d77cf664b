#include "huger/base/file_set.h"

#include <stdlib.h>

#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"

typedef struct {
    FileSet *set;
    const char *folder;
    size_t most;
} FileSetReading;

Buffer *file_set_add(FileSet *set, const char *path) {
    set->files = memory_grow(set->files, set->count, sizeof *set->files);
    set->files[set->count] = (HeldFile){.path = memory_printf("%s", path)};
    return &set->files[set->count++].bytes;
}

static bool read_file(void *context, const char *path, int parent, const char *name,
                      const struct stat *status) {
    (void)parent, (void)name;
    const FileSetReading *reading = context;
    if (!S_ISREG(status->st_mode) || path_is_litter(span_of(path))) {
        return true;
    }
    char *place = memory_printf("%s/%s", reading->folder, path);
    const bool whole = file_read_small(place, reading->most, file_set_add(reading->set, path));
    free(place);
    return whole;
}

bool file_set_read(FileSet *set, const char *folder, size_t most_bytes_each) {
    char *real = realpath(folder, NULL);
    const bool whole =
        real != NULL && folder_walk(real, read_file, &(FileSetReading){set, real, most_bytes_each});
    free(real);
    return whole;
}

bool file_set_put(const FileSet *set, const char *folder, mode_t mode) {
    bool written = true;
    for (size_t i = 0; written && i < set->count; i++) {
        written = folder_put(folder, span_of(set->files[i].path), buffer_span(&set->files[i].bytes), mode);
    }
    return written;
}

uint64_t file_set_hash(const FileSet *set) {
    uint64_t sum = 0;
    for (size_t i = 0; i < set->count; i++) {
        sum += span_hash(span_hash(0, span_of(set->files[i].path)), buffer_span(&set->files[i].bytes));
    }
    return sum;
}

void file_set_free(FileSet *set) {
    for (size_t i = 0; i < set->count; i++) {
        free(set->files[i].path);
        buffer_free(&set->files[i].bytes);
    }
    free(set->files);
    *set = (FileSet){0};
}
