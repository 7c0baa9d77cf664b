/* What one student handed in at one time, kept as it came so that it can be graded again. */
#ifndef HUGER_COURSE_DOWNLOAD_UPLOAD_H
#define HUGER_COURSE_DOWNLOAD_UPLOAD_H

#include "huger/base/buffer.h"

typedef struct {
    char *name; /* as the download has it */
    char *copy; /* the path of a scratch file with its bytes */
} UploadedFile;

/* A zeroed one has no files. */
typedef struct {
    uint64_t order;    /* Canvas's highest attachment number or Blackboard's date; 0 where there is neither */
    uint64_t contents; /* a hash of the files and the student's own names for them, in any order */
    UploadedFile *files;
    size_t count;
} Upload;

/* Tells one upload from another. It is never 0. */
uint64_t upload_hash(const Upload *upload);

/* Copies the bytes to a file beside `folder`. Sets errno. */
bool upload_add_file(Upload *upload, const char *folder, Span name, Span own_name, Span bytes);
/* Adds a zip of the files. Sets errno. */
bool upload_pack(const Upload *upload, Buffer *zip);
/* Removes the copies too. */
void upload_free(Upload *upload);

#endif
