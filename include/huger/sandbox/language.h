/* The languages that an assignment may name. Each is a row of the table in language.c. */
#ifndef HUGER_SANDBOX_LANGUAGE_H
#define HUGER_SANDBOX_LANGUAGE_H

#include "huger/base/buffer.h"

typedef enum { LANGUAGE_C, LANGUAGE_CPP, LANGUAGE_JAVA, LANGUAGE_PYTHON, LANGUAGE_COUNT } LanguageId;
/* In that order, then NULL. */
extern const char *const LANGUAGE_NAMES[];

/* What a source file is to the program. It starts zeroed. */
typedef struct {
    bool starts;     /* it has a main, or does something when it is run */
    Buffer main;     /* what the run command calls it, where that is not its path */
    Buffer name;     /* the word by which other files use it */
    Buffer uses;     /* text in which it names the files that it uses */
    Buffer defines;  /* the functions and classes that other files could use, but for main */
    Buffer due_name; /* that the language demands of the file, with no ending; may be empty */
} SourceOutline;

/* True where both define something of one name. */
bool outlines_clash(const SourceOutline *a, const SourceOutline *b);
void source_outline_free(SourceOutline *outline);
/* True where `word` stands in the text, and not as part of a longer name. */
bool has_word(Span text, Span word);

typedef struct {
    const char *package; /* Debian's */
    const char *sources; /* patterns, a line each */
    const char *build;   /* NULL for none */
    const char *run;
    const char *smallest_name;
    const char *smallest; /* a program that prints "works" */
    void (*outline)(Span file_name, Span text, SourceOutline *outline);
    bool links;       /* a second main, or a file that another includes, breaks the build */
    bool has_no_main; /* so a file that another uses is no entry point */
    bool needs_utf8;
} Language;

extern const Language LANGUAGES[LANGUAGE_COUNT];

/* True where a line of `patterns` matches the path or its last part, in any letter case. */
bool path_matches(const char *path, const char *patterns);
#define HEADER_PATTERNS "*.h\n*.hh\n*.hpp\n*.hxx"
/* By the file's ending; NULL for none. */
const Language *language_of(const char *path);
/* True for what an IDE or a build tool makes. */
bool path_is_generated(Span path);

#endif
