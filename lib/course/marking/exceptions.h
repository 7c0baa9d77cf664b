/* Finds, in what a program wrote to standard error, the exception that killed it. */
#ifndef HUGER_COURSE_MARKING_EXCEPTIONS_H
#define HUGER_COURSE_MARKING_EXCEPTIONS_H

#include "huger/base/expression.h"
#include "huger/sandbox/sandbox.h"

/* Its spans point into the result's errors. */
typedef struct {
    Span name; /* empty where there was none */
    FoundLine
        place;  /* its groups are a file of the student's and a line; its line is empty where there is none */
    Span quote; /* from the most telling line on */
} Exception;

Exception exception_in(const Result *result);

#endif
