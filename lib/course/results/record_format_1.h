/* The first format of a results folder had no record, so one is pieced together from its other files. */
#ifndef HUGER_COURSE_RESULTS_RECORD_FORMAT_1_H
#define HUGER_COURSE_RESULTS_RECORD_FORMAT_1_H

#include "record.h"

/* False where the folder is no such one. Gives students whose files have unfit names new ones in `copy`. */
bool record_from_format_1(const char *folder, const char *copy, Record *record);
/* As far as such a folder shows. */
bool format_1_is_of(const char *folder, const Record *record, const char *title, const CheckOptions *check);

#endif
