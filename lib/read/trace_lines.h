/* One line of a trace, the general way. */
#ifndef HUGER_READ_TRACE_LINES_H
#define HUGER_READ_TRACE_LINES_H

#include "line.h"

void trace_line_read(Line *line);

#endif
