/* Standard output, or a file that appears whole or not at all. */
#ifndef HUGER_OUTPUT_H
#define HUGER_OUTPUT_H

#include "huger/base/sink.h"

typedef struct {
    Sink sink;
    bool is_pipe;
    bool is_terminal;
    char *path; /* both NULL unless a file is being replaced */
    char *draft;
} Output;

/* NULL and "-" are standard output. False, with errno set, on failure. */
bool output_open(Output *output, const char *path);

/* Flushes. With `keep`, and no failed write, the file takes its place. Returns an errno value, or 0. */
int output_close(Output *output, bool keep);

/* All three at once. */
int output_write_file(const char *path, Span bytes);

#endif
