/* Whole runs in memory, for the formats that are written once all are known. */
#ifndef HUGER_RENDER_BUFFERED_SHOW_H
#define HUGER_RENDER_BUFFERED_SHOW_H

#include "huger/render/show.h"

typedef struct {
    Take take;
    Ending ending;
    Lineage lineage;
    const Move *moves;
    size_t count;
    const uint64_t *lines; /* that each move stands on; may be NULL */
} Reel;

typedef struct {
    const char *name; /* "an SVG" */
    size_t most_moves;
    size_t most_runs;
    bool has_calls; /* whether the stage asks for them or not */
    /* Returns why it could not, for the caller to free, or NULL. There is at least one reel. */
    char *(*write)(const Stage *stage, const Reel *reels, size_t count);
} ReelFormat;

/* The format must outlive the show. */
Show *show_reels(const Stage *stage, const ReelFormat *format);

#endif
