/* The files that a class's marks become. Each appears whole, and the gradebooks only at the end. */
#ifndef HUGER_COURSE_GRADEBOOK_H
#define HUGER_COURSE_GRADEBOOK_H

#include "huger/course/marking.h"
#include "huger/report/report.h"

typedef struct Gradebook Gradebook;

/* The arguments must outlive it. */
Gradebook *gradebook_new(const char *folder, Site site, const char *title, const ReportOptions *options);
/* Both return false, adding why, where a file cannot be written. */
bool gradebook_add(Gradebook *book, const Student *student, const Mark *mark, Buffer *why);
/* Frees it. Unless it is `whole`, writes nothing more. */
bool gradebook_close(Gradebook *book, bool whole, Buffer *why);

/* One student's report, in the options' format. */
void mark_report(Buffer *out, const ReportOptions *options, const Student *student, const Mark *mark);

#endif
