/* The languages that an assignment may name. Each is a row of the table in language.c. */
#ifndef HUGER_SANDBOX_LANGUAGE_H
#define HUGER_SANDBOX_LANGUAGE_H

#include "huger/base/file_set.h"

typedef enum { LANGUAGE_C, LANGUAGE_CPP, LANGUAGE_JAVA, LANGUAGE_PYTHON, LANGUAGE_COUNT } LanguageId;
/* In that order, then NULL. */
extern const char *const LANGUAGE_NAMES[];

/* A bit for each LanguageId. */
typedef uint32_t Languages;

/* What a source file is to the program. It starts zeroed. Its lists of names are parted by blanks. */
typedef struct {
    bool starts;     /* it has a main, or does something when it is run */
    Buffer main;     /* what the run command calls it, where that is not its path */
    Buffer name;     /* the word by which other files use it */
    Buffer uses;     /* text in which it names the files that it uses */
    Buffer defines;  /* the functions and classes that other files could use, but for main */
    Buffer offers;   /* those and the rest of its functions and methods, which a driver can reach too */
    Buffer due_name; /* that the language demands of the file, with no ending; may be empty */
} SourceOutline;

/* True where both define something of one name. */
bool outlines_clash(const SourceOutline *a, const SourceOutline *b);
/* How many of the names in a statement are ones that the file offers. */
size_t outline_answers(const SourceOutline *outline, Span statement);
void source_outline_free(SourceOutline *outline);
/* True where `word` stands in the text, and not as part of a longer name. */
bool has_word(Span text, Span word);

/* Every file that huger-grade adds to a submission has a name that starts so. */
#define DRIVER_PREFIX ".huger-"

/* What a driver is written from. It runs the statement whose place in the list, from 1, is in $CASE. */
typedef struct {
    const char *path; /* of the student's file that has what the statements call, as ./NAME */
    Span text;
    char *const *statements;
    size_t statement_count;
} DriverOrder;

typedef struct {
    const char *package;     /* Debian's */
    const char *tools;       /* the programs that its commands run, parted by blanks; the compiler is first */
    const char *sources;     /* patterns, a line each */
    const char *build;       /* NULL for none */
    const char *run;         /* the program's own arguments may be added at its end */
    const char *interpreter; /* that a person starts the program with; NULL where `run` is just that */
    const char *how_to_start; /* advice for a student whose program has nowhere to start */
    const char *smallest_name;
    const char *smallest; /* a program that prints "works" */
    void (*outline)(Span file_name, Span text, SourceOutline *outline);
    /* Adds the files to build and run in place of the student's own. The one to start from is first. */
    void (*write_driver)(const DriverOrder *order, FileSet *files);
    const char *driver_main; /* $MAIN for that, or NULL */
    bool links;              /* a second main, or a file that another includes, breaks the build */
    bool has_no_main;        /* so a file that another uses is no entry point */
    bool needs_utf8;
} Language;

extern const Language LANGUAGES[LANGUAGE_COUNT];

static inline bool languages_have(Languages languages, const Language *language) {
    return (languages >> (language - LANGUAGES) & 1) != 0;
}

/* Adds C or C++ that includes the file with its main renamed, so that it can be linked with another main. */
void c_add_without_main(Buffer *out, const char *path);
/* True where the name stands by itself in the statement, outside any string. */
bool statement_has_name(Span text, const Language *language, Span name);
/* False, adding why, where the text cannot be a statement that calls something. */
bool statement_check(Span text, const Language *language, Buffer *why);

/* True where a line of `patterns` matches the path or its last part, in any letter case. */
bool path_matches(const char *path, const char *patterns);
#define HEADER_PATTERNS "*.h\n*.hh\n*.hpp\n*.hxx"
/* By the file's ending; NULL for none. */
const Language *language_of(const char *path);
/* True for what an IDE or a build tool makes. */
bool path_is_generated(Span path);

#endif
