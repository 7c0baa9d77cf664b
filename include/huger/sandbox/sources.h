/* Which files of a submission are built, and where its program starts. */
#ifndef HUGER_SANDBOX_SOURCES_H
#define HUGER_SANDBOX_SOURCES_H

#include "huger/sandbox/language.h"

typedef struct {
    char *path; /* ./NAME */
    SourceOutline outline;
    uint64_t hash;
    bool is_provided;
    bool is_test;     /* it reads no size, and uses a test library or is named as a test */
    bool may_be_test; /* that, or it asserts and reads no size */
    bool is_used;     /* by a file that is no test */
    bool is_entry;    /* several are, where there is no way to choose */
} SourceFile;

typedef struct {
    const Language *language; /* NULL where it is not known */
    bool is_declared;         /* otherwise the assignment's own commands get every file */
    SourceFile *files;        /* by path */
    size_t count;
    size_t entry_count; /* 1 at least, where there is a file */
} Sources;

/* `patterns` and `provided` have a line for each; no pattern stands for every file. `language` may be NULL.
 */
Sources sources_find(const char *folder, const char *patterns, const Language *language, Span provided);
void sources_free(Sources *sources);

/* What to build, where the one before does not compile: a leftover file should not fail a right program. */
typedef enum { BUILD_ALL, BUILD_NO_TESTS, BUILD_ENTRY, BUILD_CHOICE_COUNT } BuildChoice;

/* Borrowed paths, the entry's first, in a new list that ends in NULL. */
char **sources_list(const Sources *sources, const SourceFile *entry, BuildChoice choice, size_t *count);

#endif
