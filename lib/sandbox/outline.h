/* Reads just enough of a source file to tell whether the program starts there, and which files it uses. */
#ifndef HUGER_SANDBOX_OUTLINE_H
#define HUGER_SANDBOX_OUTLINE_H

#include "huger/sandbox/language.h"

void outline_c(Span file_name, Span text, SourceOutline *outline);
void outline_java(Span file_name, Span text, SourceOutline *outline);
void outline_python(Span file_name, Span text, SourceOutline *outline);

#endif
