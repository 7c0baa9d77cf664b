/* Lays a submission out for the course's unit tests. Those know one place and one spelling for each file,
 * where the build takes a source from any folder and under any name. */
#ifndef HUGER_COURSE_MARKING_TEST_FOLDER_H
#define HUGER_COURSE_MARKING_TEST_FOLDER_H

#include "building.h"

/* Fills a new folder with the student's `files` and the provided ones. Sets errno. */
bool test_folder_make(const char *folder, const Project *project, const FileSet *files);

#endif
