/* A line kept past its event, for a fault that may come of it. */
#ifndef HUGER_REPLAY_KEPT_LINE_H
#define HUGER_REPLAY_KEPT_LINE_H

#include "huger/replay/run.h"

enum { KEPT_QUOTE_BYTES = 200 };

typedef struct {
    uint64_t line;
    char text[KEPT_QUOTE_BYTES];
    size_t size;
} KeptLine;

static inline void keep_line(KeptLine *kept, uint64_t line, Span text) {
    kept->line = line;
    kept->size = span_head(text, sizeof kept->text).size;
    memcpy(kept->text, text.data, kept->size);
}

static inline Span kept_text(const KeptLine *kept) {
    return (Span){kept->text, kept->size};
}

static inline Fault *fault_at(FaultCode code, uint64_t step, const KeptLine *where, char *message) {
    return fault_new(code, step, where->line, kept_text(where), message);
}

/* A line that nothing accounts for: a doubt, with the --skip that would settle it. A trace has no such lines.
 */
static inline Fault *fault_unreadable(const Run *run, uint64_t step, const KeptLine *where, char *message) {
    Fault *fault = fault_at(FAULT_UNREADABLE_LINE, step, where, message);
    fault->is_doubt = run->reading->wording.form != FORM_TRACE;
    fault->waiver = !fault->is_doubt ? NULL : reading_skip_option(run->reading, kept_text(where));
    return fault;
}

#endif
