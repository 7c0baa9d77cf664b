/* Examples of mistakes, to be shown to a whole class. None may hold words of a student's own, which could be
 * a name. */
#ifndef HUGER_COURSE_RESULTS_EXAMPLES_H
#define HUGER_COURSE_RESULTS_EXAMPLES_H

#include "huger/render/visuals.h"
#include "huger/replay/fault.h"

/* Adds the fault's board or its line, as HTML; or nothing, where it has neither that is safe to show. */
void write_example(Buffer *out, const Visuals *visuals, const Names *names, const Fault *fault);
/* Adds an invented example of that mistake or, failing that, of a fault with that code. */
void write_invented_example(Buffer *out, const char *mistake, const char *code);

#endif
