/* The part of the class page on those who wait for the instructor. */
#include <stdlib.h>

#include "class_parts.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/render/web/page.h"

enum {
    SHOWN_OUTPUT_LINES = 15,
    LINES_BEFORE_DOUBT = 5,
    SEARCHED_OUTPUT_BYTES = 1 << 20,
    SHOWN_FILES = 4,
    SHOWN_SOURCE_LINES = 200,
    SHOWN_LINE_BYTES = 200
};

static const char *heading_of(const Member *member) {
    return member->grade.kind == GRADE_HELD ? member->grade.heading : "Not graded";
}

static int by_heading(const void *a, const void *b) {
    const Member *x = *(const Member *const *)a;
    const Member *y = *(const Member *const *)b;
    const int order = strcmp(heading_of(x), heading_of(y));
    return order != 0 ? order : strcmp(x->grade.row->id, y->grade.row->id);
}

static void add_line_of_code(Buffer *out, Span line) {
    if (line.size > 0 && span_end(line)[-1] == '\r') {
        line.size--;
    }
    Span shown = span_head(line, unicode_character_start(line, SHOWN_LINE_BYTES));
    while (shown.size > 0) {
        unicode_add_xml(out, span_cut(&shown, '\t'));
        buffer_text(out, shown.size > 0 ? "\t" : "");
    }
    buffer_text(out, line.size > SHOWN_LINE_BYTES ? "…" : "");
}

/* Shows `count` lines from line `first` on, and marks line `marked`. They are numbered from 1. */
static void add_lines(Buffer *out, Span caption, Span text, uint64_t first, uint64_t count, uint64_t marked) {
    buffer_text(out, "<figure>");
    page_add_element(out, "figcaption", "", caption);
    buffer_printf(out, "<pre tabindex=\"0\">%s", first > 1 ? "…\n" : "");
    for (uint64_t number = 1; text.size > 0 && number < first + count; number++) {
        const Span line = span_cut(&text, '\n');
        if (number >= first) {
            buffer_text(out, number == marked ? "<mark>" : "");
            add_line_of_code(out, line);
            buffer_text(out, number == marked ? "</mark>\n" : "\n");
        }
    }
    buffer_printf(out, "%s</pre></figure>\n", text.size > 0 ? "…" : "");
}

static void add_output(Buffer *out, const Store *store, const StudentRow *row) {
    Buffer output = {0};
    store_read_student(store, FILE_OUTPUT, row->page, SEARCHED_OUTPUT_BYTES, &output);
    const uint64_t doubted = (uint64_t)json_number_at(span_of(row->result.json), "doubt.line");
    const uint64_t first = doubted > LINES_BEFORE_DOUBT ? doubted - LINES_BEFORE_DOUBT : 1;
    if (output.size > 0 && first <= span_count(buffer_span(&output), '\n') + 1) {
        add_lines(out, span_of("The output"), buffer_span(&output), first, SHOWN_OUTPUT_LINES, doubted);
    }
    buffer_free(&output);
}

static int programs_first(const void *a, const void *b) {
    const char *x = ((const HeldFile *)a)->path;
    const char *y = ((const HeldFile *)b)->path;
    const int order = (language_of(y) != NULL) - (language_of(x) != NULL);
    return order != 0 ? order : strcmp(x, y);
}

/* Every file counts, since the program may be in one whose name we did not expect. */
static void add_sources(Buffer *out, const Store *store, const StudentRow *row) {
    char *folder = store_student_path(store, FILE_SOURCES, row->page);
    FileSet sources = {0};
    file_set_read(&sources, folder, SIZE_MAX);
    if (sources.count > 0) {
        qsort(sources.files, sources.count, sizeof *sources.files, programs_first);
    }
    Buffer others = {0};
    size_t shown = 0;
    for (size_t i = 0; i < sources.count; i++) {
        const Span bytes = buffer_span(&sources.files[i].bytes);
        const bool is_text = span_count(bytes, '\0') == 0 && !span_starts(bytes, "%PDF");
        if (is_text && shown++ < SHOWN_FILES) {
            add_lines(out, span_of(sources.files[i].path), bytes, 1, SHOWN_SOURCE_LINES, 0);
        } else {
            buffer_printf(&others, "%s%s", others.size > 0 ? ", " : "Not shown: ", sources.files[i].path);
        }
    }
    if (others.size > 0) {
        page_add_element(out, "p", "class=\"remark\"", buffer_span(&others));
    }
    buffer_free(&others);
    file_set_free(&sources);
    free(folder);
}

static void add_facts(Buffer *out, const ClassView *class, const Member *member) {
    const Grade *grade = &member->grade;
    buffer_text(out, "<p class=\"remark\">Id ");
    unicode_add_xml(out, span_of(grade->row->id));
    buffer_text(out, grade->row->late ? " · late" : "");
    if (grade->kind == GRADE_HELD) {
        buffer_printf(out, " · %.10g of %.10g so far", grade->score, class->max_score);
    }
    buffer_text(out, " · ");
    add_file_link(out, FILE_OUTPUT, member, span_of("all the output"));
    if (store_has(class->store, FILE_UPLOAD, grade->row->page)) {
        buffer_text(out, " · ");
        add_file_link(out, FILE_UPLOAD, member, span_of("what was handed in"));
    }
    buffer_text(out, "</p>\n");
}

static void write_card(Buffer *out, const ClassView *class, const Member *member) {
    const Grade *grade = &member->grade;
    const StudentRow *row = grade->row;
    buffer_printf(out, "<div class=\"held\" data-student=\"%zu\"><h4>", (size_t)(member - class->members));
    add_name_link(out, class, member);
    buffer_text(out, "</h4>\n");
    add_facts(out, class, member);
    page_add_element(out, "p", "class=\"reason\"",
                     span_of(grade->kind == GRADE_HELD ? grade->reason : row->result.message));
    buffer_text(out, "<div class=\"evidence\"><div>\n");
    add_lines(out, span_of("What the check found"), result_findings(&row->result), 1, SHOWN_SOURCE_LINES, 0);
    add_output(out, class->store, row);
    buffer_text(out, "</div><div>\n");
    add_sources(out, class->store, row);
    buffer_text(out, "</div></div></div>\n");
}

static void write_group(Buffer *out, const ClassView *class, const Member *const *members, size_t count) {
    buffer_printf(out, "<details class=\"group\" open><summary><b>%zu</b> ", count);
    unicode_add_xml(out, span_of(heading_of(*members)));
    buffer_text(out, "</summary>\n");
    for (size_t i = 0; i < count; i++) {
        write_card(out, class, members[i]);
    }
    buffer_text(out, "</details>\n");
}

void write_held_list(Buffer *out, const ClassView *class) {
    const Member **waiting = memory_zeroed(class->count, sizeof(const Member *));
    size_t count = 0;
    for (size_t i = 0; i < class->count; i++) {
        if (!grade_is_final(&class->members[i].grade)) {
            waiting[count++] = &class->members[i];
        }
    }
    qsort(waiting, count, sizeof(const Member *), by_heading);
    if (count > 0) {
        buffer_printf(
            out,
            "<h2>Waiting for you: %zu</h2>\n<p>These are left out of the summary and the upload until "
            "you decide. Accept each score or give your own, and then save your decisions.</p>\n",
            count);
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(heading_of(waiting[end]), heading_of(waiting[first])) == 0) {
            end++;
        }
        write_group(out, class, waiting + first, end - first);
    }
    free(waiting);
}
