/* The fault for a line that is not as the transcript has it. */
#ifndef HUGER_CHECK_ASPECTS_FORMAT_FAULT_H
#define HUGER_CHECK_ASPECTS_FORMAT_FAULT_H

#include "huger/replay/fault.h"

/* Each line has its newline, or is empty where there is none. The fault shows the part of both around their
 * first difference. `ends_too_early` says that the printed line belongs at the goal. */
Fault *format_fault_new(Span wanted, Span got, uint64_t step, uint64_t line, bool ends_too_early);

static inline bool line_has_newline(Span line) {
    return line.size > 0 && line.data[line.size - 1] == '\n';
}

static inline Span line_without_newline(Span line) {
    return line_has_newline(line) ? span_head(line, line.size - 1) : line;
}

#endif
