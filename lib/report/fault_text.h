/* One fault as lines of text, for teachers' and students' reports alike. */
#ifndef HUGER_REPORT_FAULT_TEXT_H
#define HUGER_REPORT_FAULT_TEXT_H

#include "huger/report/report.h"

enum { INDENT = 4 };

typedef struct {
    Buffer *out;
    const ReportOptions *options;
    const Verdict *verdict;
    const char *label;
    size_t columns; /* that sentences are wrapped at; 0 for none */
    size_t picture_rows;
} Writer;

/* "FILE:LINE: tag: " */
void write_lead(const Writer *writer, uint64_t line, Ink ink, const char *tag);
/* Ends the line that is begun. */
void write_sentences(const Writer *writer, Span text);
void write_heading(const Writer *writer, const Fault *fault, bool required);
void write_difference(const Writer *writer, const Fault *fault);
void write_hint(const Writer *writer, const Fault *fault);
/* The heading, the line, the board and the difference. `count` is how many lines have this flaw of format. */
void write_in_detail(const Writer *writer, const Fault *fault, uint64_t count);
void write_score(const Writer *writer);
/* The whole of a student's report. */
void write_for_student(Writer writer);

#endif
