/* File descriptors, opened so that nothing waits for ever. Failures return -1 or false and set errno. */
#ifndef HUGER_FILES_H
#define HUGER_FILES_H

#include <sys/types.h>

#include "huger/base/buffer.h"

enum { FIFO_PATIENCE_MS = 2000 };

/* "-" is standard input. Refuses a folder, and a FIFO whose other end stays unopened. */
int file_open_input(const char *path);
void file_close_input(int fd);

/* Opens a device or FIFO for writing, with the same patience. */
int file_open_special(const char *path);

/* A file with no name, under $TMPDIR. */
int file_open_scratch(void);

/* Adds the whole file. One of more than `most` bytes fails with EFBIG. */
bool file_read_small(const char *path, size_t most, Buffer *bytes);

/* True where both paths lead to one regular file. */
bool file_is_same(const char *a, const char *b);

bool file_write_all(int fd, Span bytes);
/* Makes a new file, so that other links to the old one keep their bytes. */
bool file_replace(const char *path, Span bytes, mode_t mode);

/* strerror, with plainer words for a FIFO that has no other end. */
const char *file_error_text(int error);

#endif
