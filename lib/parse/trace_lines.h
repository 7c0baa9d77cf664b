/* One line of a trace, the general way. */
#ifndef HUGER_TRACE_LINES_H
#define HUGER_TRACE_LINES_H

#include "line.h"

void trace_line_read(Line *line);

#endif
