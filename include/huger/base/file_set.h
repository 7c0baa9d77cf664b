/* A folder's files, held in memory. */
#ifndef HUGER_BASE_FILE_SET_H
#define HUGER_BASE_FILE_SET_H

#include <sys/types.h>

#include "huger/base/buffer.h"

typedef struct {
    char *path;
    Buffer bytes;
} HeldFile;

/* A zeroed one is empty. */
typedef struct {
    HeldFile *files;
    size_t count;
} FileSet;

/* Adds an empty file, and returns its bytes, which may move when another is added. */
Buffer *file_set_add(FileSet *set, const char *path);
/* Leaves out links and litter. Both set errno. */
bool file_set_read(FileSet *set, const char *folder, size_t most_bytes_each);
/* Writes them over any of the same name. */
bool file_set_put(const FileSet *set, const char *folder, mode_t mode);
/* Of their paths and bytes, in whatever order they were read. */
uint64_t file_set_hash(const FileSet *set);
void file_set_free(FileSet *set);

#endif
