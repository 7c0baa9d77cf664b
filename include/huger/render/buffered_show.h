/* Whole runs in memory, for the formats that are written once all are known. */
#ifndef HUGER_RENDER_BUFFERED_SHOW_H
#define HUGER_RENDER_BUFFERED_SHOW_H

#include "huger/render/show.h"

typedef struct {
    ShownPart take;
    Ending ending;
    Lineage lineage;
    const Move *moves;
    size_t count;
} WholeRun;

typedef struct {
    const char *name; /* "an SVG" */
    size_t most_moves;
    size_t most_runs;
    bool has_calls; /* whether the stage asks for them or not */
    /* Returns why it could not, for the caller to free, or NULL. There is at least one run. */
    char *(*write)(const Stage *stage, const WholeRun *runs, size_t count);
} BufferedFormat;

/* The format must outlive the show. */
Show *show_buffered(const Stage *stage, const BufferedFormat *format);

#endif
