/* Input as one stream of text: no byte-order mark, UTF-16 turned to UTF-8, every line end a newline.
 * Only the output of curses keeps its carriage returns. */
#ifndef HUGER_SOURCE_H
#define HUGER_SOURCE_H

#include "huger/base/span.h"

enum {
    SOURCE_WINDOW_BYTES = 1 << 20, /* the most that can be looked at before any is consumed */
    SOURCE_SLACK = 64              /* bytes past any returned span that may be read, but mean nothing */
};

typedef struct {
    /* Called before a read that would block. Returning false ends the input. */
    bool (*before_waiting)(void *context);
    /* Called after each read, with the bytes read so far and the file's size (0 where unknown). */
    void (*after_reading)(void *context, uint64_t done, uint64_t total);
    void *context;
    size_t read_size; /* 0 for the usual amount */
} SourceHooks;

typedef struct Source Source;

/* One Source serves file after file, so that its buffer is allocated once. */
Source *source_new(SourceHooks hooks);
void source_free(Source *source);

/* The descriptor and the memory stay the caller's. */
void source_open(Source *source, int fd);
void source_open_memory(Source *source, Span text);

/* All unconsumed text at hand: at least `wanted` bytes, unless the input ends first. It never waits for more
 * than that. Any call that may read makes earlier spans invalid. */
Span source_peek(Source *source, size_t wanted);

/* The line that starts `offset` bytes ahead, with its newline; or its first `most` bytes. */
Span source_line(Source *source, size_t offset, size_t most);

void source_consume(Source *source, size_t size);

/* How many bytes of text have been consumed. */
uint64_t source_offset(const Source *source);

/* Makes every offset from this one on reachable by source_seek. A pipe is copied to a scratch file. */
void source_keep(Source *source);
void source_seek(Source *source, uint64_t offset);

/* True where looking ahead never waits: for a file or memory, and not a pipe. */
bool source_is_at_hand(const Source *source);
/* An errno value where the input ended because a read failed, else 0. */
int source_error(const Source *source);
/* What that error stopped, as in "cannot read it". */
const char *source_failed_task(const Source *source);

#endif
