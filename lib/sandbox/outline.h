/* Reads just enough of a source file to tell whether the program starts there, what it defines, and which
 * files it uses. */
#ifndef HUGER_SANDBOX_OUTLINE_H
#define HUGER_SANDBOX_OUTLINE_H

#include "huger/sandbox/language.h"

void outline_c(Span file_name, Span text, SourceOutline *outline);
void outline_java(Span file_name, Span text, SourceOutline *outline);
void outline_python(Span file_name, Span text, SourceOutline *outline);

/* The class of a Java file that a statement is most likely to be about. */
typedef struct {
    char *name;       /* with its package; the caller frees it */
    size_t end;       /* the place in the text of the brace that closes it */
    bool is_implicit; /* the file has methods outside any class, so the file itself is the class */
} JavaClass;

JavaClass java_class_for(Span file_name, Span text, Span statement);

#endif
