/* Sorts a download's files into a folder for each student. */
#ifndef HUGER_COURSE_DOWNLOAD_DOWNLOAD_H
#define HUGER_COURSE_DOWNLOAD_DOWNLOAD_H

#include "huger/course/download/bundle.h"
#include "huger/course/download/site_names.h"
#include "huger/course/download/upload.h"
#include "huger/sandbox/language.h"

enum { MAX_STUDENTS = 10000, MAX_SUBMISSION_BYTES = 32 << 20, MAX_SUBMISSION_FILES = 1000, MAX_NESTING = 3 };

/* It owns its strings. */
typedef struct {
    char *name;
    char *id;
    bool late;
    char *return_name; /* of their entry in the site's zip of feedback; NULL where it takes none */
    char *folder;
    char *refusal;   /* why the files cannot be taken; NULL where they can */
    bool is_unlucky; /* that is the machine's fault, and the upload may lack some files */
    char *damage;    /* of an archive, which matters only where there is no source */
    Languages languages;
    size_t bytes;
    size_t files;
    Upload upload;
} Student;

/* What is known before a download is opened. */
typedef struct {
    const char *work;     /* the scratch folder under which the students' folders are made */
    Languages languages;  /* with any, what IDEs and build tools make is left out */
    const char *patterns; /* for the sources, a line each; NULL for any file */
    Span mentions;        /* the course's own commands and files, which may name a student's */
    /* From the results of earlier downloads. Only download_read needs more than the site. */
    Site site;
    const char *title; /* Blackboard's; may be empty */
    bool (*is_student)(const void *context, Span id);
    bool (*is_work)(const void *context, Span name); /* what students with a folder each call a file in it */
    const void *context;
} DownloadClues;

/* A zeroed one has nobody. */
typedef struct {
    Site site;
    char *title;       /* that Blackboard's names start with, or NULL */
    Student *students; /* each with an id of their own */
    size_t count;
} Download;

/* No other thread may be at work during these three. They return false, adding why, where `path` as a whole
 * cannot be read. The caller frees the download in either case. */

/* Fills an empty download with the students whose work `path` holds. */
bool download_read(const char *path, const DownloadClues *clues, Download *download, Buffer *why);
/* Adds one student, named by the path, whose work is all that it holds. Where a site has named all their
 * files, those get back their own names. */
bool download_add_alone(const char *path, const DownloadClues *clues, Download *download, Buffer *why);
/* Adds one student, whose work is all that `path` holds. A file that the clues' site has named for this id
 * gets back its own name. */
bool download_add_student(const char *path, BundleView view, const char *id, const DownloadClues *clues,
                          Download *download, Buffer *why);

void student_free(Student *student);
void download_free(Download *download);

#endif
