/* The parts of a page of feedback. */
#ifndef HUGER_REPORT_HTML_PARTS_H
#define HUGER_REPORT_HTML_PARTS_H

#include "huger/report/report.h"

/* The output around the fault's line, with that line marked; or the frame at fault, whole. */
void html_add_excerpt(Buffer *out, const Verdict *verdict, const Fault *fault);
/* What was expected over what was printed. */
void html_add_difference(Buffer *out, const Fault *fault);
/* How a program was run, and what it printed last. */
void html_add_execution(Buffer *out, const Execution *execution);
/* `failure`, unless NULL, may point at a line, which gets the id "line". */
void html_add_sources(Buffer *out, const FileSet *sources, const Fault *failure);
void html_add_output(Buffer *out, const Verdict *verdict);
/* Which sizes are solved, and a table of the rubric that adds up to the score. */
void html_add_points(Buffer *out, const Verdict *verdict, const Rubric *rubric);

#endif
