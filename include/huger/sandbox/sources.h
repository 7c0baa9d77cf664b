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
    size_t answers;   /* how many of the names in the assignment's call it has */
    bool is_entry;    /* several are, where there is no way to choose */
} SourceFile;

typedef struct {
    const Language *language; /* NULL where it is not known */
    bool is_declared;         /* otherwise the assignment's own commands get every file */
    bool is_called;           /* by a driver of ours, so the entry is the file that has what is called */
    SourceFile *files;        /* by path */
    size_t count;
    size_t entry_count; /* 1 at least, where there is a file */
} Sources;

/* What an assignment says of the sources. */
typedef struct {
    const char *patterns;     /* a line each; NULL for every file */
    const Language *language; /* or NULL */
    const FileSet *provided;  /* that have been copied into the folder; or NULL */
    const char *call;         /* or NULL */
} SourceRules;

Sources sources_find(const char *folder, const SourceRules *rules);
void sources_free(Sources *sources);

/* Whether one of them starts a program, and is no test. */
bool sources_have_a_program(const Sources *sources);

/* What to build. Each is tried where the one before does not compile, since a leftover file should not fail a
 * right program. */
typedef enum { BUILD_ALL, BUILD_NO_TESTS, BUILD_NO_OTHER_MAINS, BUILD_ENTRY, BUILD_CHOICE_COUNT } BuildChoice;

/* Whether the file is built with the entry, which is another. In a language that links, such a file may have
 * a main of its own, which must then be hidden. */
bool sources_include(const Sources *sources, const SourceFile *entry, const SourceFile *file,
                     BuildChoice choice);

#endif
