/* Sorts a download's files into a folder for each student. */
#ifndef HUGER_COURSE_DOWNLOAD_H
#define HUGER_COURSE_DOWNLOAD_H

#include "huger/base/buffer.h"
#include "huger/course/handin.h"

enum { MAX_STUDENTS = 10000, MAX_SUBMISSION_BYTES = 32 << 20, MAX_SUBMISSION_FILES = 1000, MAX_NESTING = 3 };

typedef struct {
    char *name;
    uint64_t attachment;
} Upload;

/* It owns its strings. */
typedef struct {
    char *name;
    char *id;
    Site site;
    bool late;
    char *return_address;
    char *folder;
    char *refusal;   /* why the files cannot be taken; NULL where they can */
    bool is_unlucky; /* that is the machine's fault */
    bool drops_generated;
    size_t bytes;
    size_t files;
    Upload *uploads; /* Canvas's, so that a later one of a name replaces the earlier */
    size_t upload_count;
} Student;

typedef struct {
    Site site;
    bool drops_generated;
    Student *students; /* by name */
    size_t count;
} Download;

/* Makes the students' folders under `work`. With `alone`, all is one student's. False, adding why, where the
 * download as a whole cannot be read. The caller frees it in either case. */
bool download_read(const char *path, bool alone, bool drops_generated, const char *work, Download *download,
                   Buffer *why);
void download_free(Download *download);

/* Opens the archives among a student's files, and lifts all out of a folder that is alone there. */
void student_unpack(Student *student);
/* Adds a file to the folder, within the limits. Past them, sets the refusal. */
void student_add_file(Student *student, Span path, Span bytes);

#endif
