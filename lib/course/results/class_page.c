/* index.html, where the instructor looks at the class and decides. */
#include <stdlib.h>

#include "class_parts.h"
#include "huger/base/embed.h"
#include "huger/base/json.h"
#include "huger/base/unicode.h"
#include "huger/render/web/page.h"

EMBED(DECIDING_MARKUP, "lib/course/results/web/deciding.html");
EMBED(TABLE_SCRIPT, "lib/course/results/web/table.js");
EMBED(DECISIONS_SCRIPT, "lib/course/results/web/decisions.js");
EMBED(DECIDING_SCRIPT, "lib/course/results/web/deciding.js");

static const char *status_words(const Grade *grade) {
    static const char *const BY_KIND[] = {
        [GRADE_DECIDED] = "decided by you", [GRADE_HELD] = "held for review", [GRADE_MISSING] = "not graded"};
    static const char *const BY_STATUS[] = {"lost points", "no source", "does not compile",
                                            "out of time", "crashed",   "too much output"};
    if (grade->kind != GRADE_AUTOMATIC) {
        return BY_KIND[grade->kind];
    }
    return grade->passed ? "full marks" : BY_STATUS[grade->row->result.status];
}

static void write_table_row(Buffer *out, const ClassView *class, const Member *member) {
    const Grade *grade = &member->grade;
    const StudentRow *row = grade->row;
    buffer_printf(out, "<tr data-student=\"%zu\"%s><td>", (size_t)(member - class->members),
                  grade_is_final(grade) ? "" : " class=\"waiting\"");
    add_name_link(out, class, member);
    buffer_text(out, "<td>");
    unicode_add_xml(out, span_of(row->id));
    buffer_text(out, "<td>");
    if (grade->kind != GRADE_MISSING) {
        buffer_printf(out, "%.10g", grade->score);
    }
    buffer_printf(out, "<td>%s<td>%s<td>", status_words(grade), row->late ? "late" : "");
    unicode_add_xml(out, span_of(row->result.mistake));
    buffer_char(out, '\n');
}

static void write_table(Buffer *out, const ClassView *class) {
    static const char *const HEADINGS[] = {"Student", "Id", "Score", "Status", "Late", "First thing to fix"};
    buffer_text(out, "<h2>Students</h2>\n<table id=\"students\"><thead><tr>");
    for (size_t i = 0; i < LENGTH_OF(HEADINGS); i++) {
        buffer_printf(out, "<th><button>%s</button>", HEADINGS[i]);
    }
    buffer_text(out, "</thead>\n<tbody>\n");
    for (size_t i = 0; i < class->count; i++) {
        write_table_row(out, class, class->sorted[i]);
    }
    buffer_text(out, "</tbody></table>\n");
}

static void write_absent(Buffer *out, const ClassView *class) {
    const Roster *roster = class->roster;
    Buffer items = {0};
    for (size_t line = 0; roster != NULL && line < roster->table.count; line++) {
        if (class_grade_on_line(class, line) == NULL && roster_id(roster, line).size > 0) {
            char *name = roster_name(roster, line);
            page_add_element(&items, "li", "", span_of(name));
            free(name);
        }
    }
    if (items.size > 0) {
        buffer_text(out, "<h2>In the roster, but in no download</h2>\n");
        if (class->site == SITE_CANVAS) {
            buffer_text(out,
                        "<p class=\"remark\">Canvas may put a group's work under just one member's name, so "
                        "the other members are listed here too.</p>\n");
        }
        buffer_printf(out, "<ul>\n%s</ul>\n", buffer_string(&items));
    }
    buffer_free(&items);
}

/* A JSON string that cannot end the script which it stands in. */
static void add_script_string(Buffer *out, const char *text) {
    Buffer json = {0};
    json_add_string(&json, span_of(text));
    for (Span rest = buffer_span(&json); rest.size > 0;) {
        buffer_add(out, span_cut(&rest, '<'));
        buffer_text(out, rest.size > 0 ? "\\u003c" : "");
    }
    buffer_free(&json);
}

static void add_number_cell(Buffer *out, const char *key, bool is_given, double number) {
    if (is_given) {
        buffer_printf(out, "\"%s\":\"%.10g\",", key, number);
    } else {
        buffer_printf(out, "\"%s\":\"\",", key);
    }
}

static void write_student_data(Buffer *out, const Grade *grade) {
    const StudentRow *row = grade->row;
    const Decision *decision = grade->decision;
    buffer_text(out, "{\"id\":");
    add_script_string(out, row->id);
    if (row->result.status != STATUS_NOT_GRADED) {
        buffer_printf(out, ",\"automatic\":%.10g", row->result.score);
    }
    buffer_printf(out, ",\"uploads\":%zu,\"outdated\":%s", row_upload_number(row),
                  grade->kind == GRADE_HELD && decision->is_given ? "true" : "false");
    if (decision->is_given) {
        buffer_text(out, ",\"saved\":{");
        add_number_cell(out, "score", decision->has_score, decision->score);
        add_number_cell(out, "adjust", decision->has_adjust, decision->adjust);
        add_number_cell(out, "upload", decision->upload != 0, (double)decision->upload);
        buffer_text(out, "\"comment\":");
        add_script_string(out, decision->comment);
        buffer_char(out, '}');
    }
    buffer_text(out, "}");
}

/* What the scripts need. decisions.js describes it. */
static void write_data(Buffer *out, const ClassView *class) {
    buffer_printf(out, "<script type=\"application/json\" id=\"class\">{\"maxScore\":%.10g,\"command\":",
                  class->max_score);
    add_script_string(out, class->command);
    buffer_text(out, ",\"students\":[");
    for (size_t i = 0; i < class->count; i++) {
        buffer_text(out, i > 0 ? ",\n" : "\n");
        write_student_data(out, &class->members[i].grade);
    }
    buffer_text(out, "]}</script>\n");
}

void write_class_page(Buffer *out, const ClassView *class) {
    write_class_opening(out, class);
    write_held_list(out, class);
    write_table(out, class);
    write_absent(out, class);
    write_mistakes(out, class, true);
    buffer_text(out, "<p><a href=\"lecture.html\">The scores and mistakes with no names</a></p>\n");
    write_data(out, class);
    buffer_printf(out, "%s<script>\n\"use strict\";\n%s%s%s</script>\n", DECIDING_MARKUP, TABLE_SCRIPT,
                  DECISIONS_SCRIPT, DECIDING_SCRIPT);
    page_end(out, false);
}
