/* The results folder on disk, and the one way in which a job changes it.
 *
 * A job first writes all its files, the record among them, into a draft folder inside the results folder.
 * It then takes away what could be uploaded, and renames the new record over the old one. That is the moment
 * at which the job takes effect. Last, it moves the other files into place. If it is killed before then, the
 * next job finds the draft: one that still holds its record is dropped, and any other is finished. */
#ifndef HUGER_COURSE_RESULTS_STORE_H
#define HUGER_COURSE_RESULTS_STORE_H

#include "huger/base/buffer.h"

#define RECORD_NAME "record.jsonl"
/* The folder for what belongs to the record but is too large to stand in it. */
#define RECORD_FOLDER "record.d"

/* What a results folder has for each student. */
typedef enum {
    FILE_FEEDBACK,       /* their page */
    FILE_OUTPUT,         /* what their program printed */
    FILE_SOURCES,        /* a folder of what was built */
    FILE_AUTOMATIC_PAGE, /* their page as it was before any decision */
    FILE_UPLOAD,         /* a zip of what they handed in */
    STUDENT_FILE_COUNT
} StudentFile;

typedef struct {
    const char *folder; /* as the user named it */
    char *draft;
    int lock;
    bool made_folder;
} Store;

/* Those that take `why` add to it when they return false. */

/* Makes the folder if need be, keeps other jobs out of it, and finishes a job that was cut short. */
bool store_open(Store *store, const char *folder, Buffer *why);
/* Drops what was not saved. It may be zeroed. */
void store_close(Store *store);

/* The file's name within the folder, as a new string. `page` is the student's name in files. */
char *student_file_name(StudentFile file, const char *page);
/* A new string with the path of the draft's file of this name, if it has one, or else of the folder's. */
char *store_path(const Store *store, const char *name);
char *store_student_path(const Store *store, StudentFile file, const char *page);
bool store_has(const Store *store, StudentFile file, const char *page);
/* Both add what they can read at that path, and return false where that is not all. */
bool store_read(const Store *store, const char *name, Buffer *bytes);
bool store_read_student(const Store *store, StudentFile file, const char *page, size_t most, Buffer *bytes);

/* These write to the draft. An empty folder there takes the folder of that name away. */
bool store_put(const Store *store, const char *name, Span bytes, Buffer *why);
bool store_put_student(const Store *store, StudentFile file, const char *page, Span bytes, Buffer *why);
bool store_put_folder(const Store *store, const char *name, Buffer *why);

/* The draft must have a record. Unless the class `has_site_files`, an upload.csv or a feedback.zip is the
 * user's. */
bool store_save(Store *store, bool has_site_files, Buffer *why);

#endif
