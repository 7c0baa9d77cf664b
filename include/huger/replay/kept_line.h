/* A line kept past its event, for a fault that may come of it. */
#ifndef HUGER_REPLAY_KEPT_LINE_H
#define HUGER_REPLAY_KEPT_LINE_H

#include "huger/base/span.h"

enum { KEPT_QUOTE_BYTES = 200 };

typedef struct {
    uint64_t line; /* 0 while none is kept */
    char text[KEPT_QUOTE_BYTES];
    size_t size;
} KeptLine;

static inline void keep_line(KeptLine *kept, uint64_t line, Span text) {
    kept->line = line;
    kept->size = span_head(text, sizeof kept->text).size;
    memcpy(kept->text, text.data, kept->size);
}

/* The same, unless a line is kept already. */
static inline void keep_first_line(KeptLine *kept, uint64_t line, Span text) {
    if (kept->line == 0) {
        keep_line(kept, line, text);
    }
}

static inline Span kept_text(const KeptLine *kept) {
    return (Span){kept->text, kept->size};
}

#endif
