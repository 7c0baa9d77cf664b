/* One student's mark as a report. */
#ifndef HUGER_COURSE_MARKING_MARK_REPORT_H
#define HUGER_COURSE_MARKING_MARK_REPORT_H

#include "huger/course/marking/marking.h"
#include "huger/report/report.h"

/* In the options' format. */
void mark_report(Buffer *out, const ReportOptions *options, const Student *student, const Mark *mark);

#endif
