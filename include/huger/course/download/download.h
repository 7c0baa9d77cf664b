/* Sorts a download's files into a folder for each student. */
#ifndef HUGER_COURSE_DOWNLOAD_DOWNLOAD_H
#define HUGER_COURSE_DOWNLOAD_DOWNLOAD_H

#include "huger/sandbox/language.h"

enum { MAX_STUDENTS = 10000, MAX_SUBMISSION_BYTES = 32 << 20, MAX_SUBMISSION_FILES = 1000, MAX_NESTING = 3 };

typedef enum { SITE_NONE, SITE_CANVAS, SITE_MOODLE, SITE_BLACKBOARD } Site;
/* In that order, then NULL. */
extern const char *const SITE_NAMES[];

/* It owns its strings. */
typedef struct {
    char *name;
    char *id;
    bool late;
    char *return_name; /* of their entry in the site's zip of feedback; NULL where it takes none */
    char *folder;
    char *refusal;   /* why the files cannot be taken; NULL where they can */
    bool is_unlucky; /* that is the machine's fault */
    char *damage;    /* of an archive, which matters only where there is no source */
    const Language *language;
    size_t bytes;
    size_t files;
} Student;

/* What is known before a download is opened. */
typedef struct {
    bool is_one_student;
    const Language *language; /* or NULL; with one, what IDEs and build tools make is left out */
    const char *patterns;     /* for the sources, a line each; NULL for any file */
    Span mentions;            /* the course's own commands and files, which may name a student's */
    /* From the results of earlier downloads. */
    Site site;
    const char *title; /* Blackboard's; may be empty */
    bool (*is_student)(const void *context, Span id);
    bool (*is_work)(const void *context, Span name); /* what students with a folder each call a file in it */
    const void *context;
} DownloadClues;

typedef struct {
    Site site;
    char *title;       /* that Blackboard's names start with, or NULL */
    Student *students; /* each with an id of their own */
    size_t count;
} Download;

/* Makes the students' folders under `work`. No other thread may be at work. False, adding why, where the
 * download as a whole cannot be read. The caller frees it in either case. */
bool download_read(const char *path, const DownloadClues *clues, const char *work, Download *download,
                   Buffer *why);
void download_free(Download *download);

#endif
