/* Cuts the input into the parts that the parser takes: a line, or a stretch of a very long one. */
#ifndef HUGER_READ_PARTS_H
#define HUGER_READ_PARTS_H

#include "huger/input/plain.h"
#include "huger/input/source.h"
#include "huger/read/parser.h"

/* The part that stands next in the source, folded into `plain`. It consumes nothing, and looks at `most`
 * bytes at most. SIZE_MAX means all the rest of the input. */
Part part_next(Source *source, const Reading *reading, size_t most, Plain *plain);

/* Takes an event's text off the start of the part. The part has no data once nothing is left. */
void part_pass(Part *part, const Event *event);

#endif
