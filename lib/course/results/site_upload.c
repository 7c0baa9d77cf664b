/* What goes back to the course site: upload.csv and feedback.zip. */
#include <stdlib.h>

#include "class_view.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/bundle.h"

/* How our own comments in Moodle start. A worksheet that is exported again still has them. */
static const char ALL_RIGHT[] = "All is right.";
static const char FIRST_TO_FIX[] = "First to fix: ";
static const char GROUP_FEEDBACK[] = "Feedback on the work of your group:";

bool class_is_anonymous(const ClassView *class) {
    for (size_t i = 0; class->site == SITE_CANVAS && i < class->count; i++) {
        const StudentRow *row = class->members[i].grade.row;
        const Span name = span_of(row->name);
        if (span_starts(name, "anon_") && span_is(span_after(name, strlen("anon_")), row->id)) {
            return true;
        }
    }
    return false;
}

static void add_score(Buffer *out, const ClassView *class, const Grade *grade) {
    const Roster *roster = class->roster;
    double scaled = class->max_score > 0 ? grade->score * roster->maximum / class->max_score : 0;
    if (class->site == SITE_MOODLE) {
        scaled = MIN(scaled, roster->maximum); /* Moodle skips a higher one. */
    }
    char *text = memory_printf("%.10g", to_hundredths(scaled));
    char *point = strchr(text, '.');
    if (point != NULL && roster->has_decimal_comma) {
        *point = ',';
    }
    csv_add_cell(out, span_of(text));
    free(text);
}

/* Moodle takes a comment for HTML, in which only these three signs need escaping. */
static void add_as_html(Buffer *out, Span text, const char *line_break) {
    for (const char *at = text.data; at < span_end(text); at++) {
        if (is_one_of(*at, "<>&")) {
            buffer_printf(out, "&#%d;", *at);
        } else if (*at == '\n') {
            buffer_text(out, line_break);
        } else {
            buffer_char(out, *at);
        }
    }
}

/* The part of the worksheet's comment that the instructor wrote in Moodle. */
static Span instructors_part(const char *written) {
    const Span comment = span_of(written);
    if (span_is(comment, ALL_RIGHT) || span_starts(comment, FIRST_TO_FIX)) {
        return span_of("");
    }
    const char *ours = span_find(comment, GROUP_FEEDBACK);
    return ours != NULL ? span_trim(span_between(written, ours)) : comment;
}

static void add_group_feedback(Buffer *comment, const ClassView *class, const Grade *grade) {
    Buffer text = {0};
    write_student_text(&text, class, grade);
    buffer_printf(comment, "%s%s<pre>", comment->size > 0 ? " " : "", GROUP_FEEDBACK);
    add_as_html(comment, buffer_span(&text), "<br>");
    buffer_text(comment, "</pre>");
    buffer_free(&text);
}

/* It starts with the instructor's words or with ours, never with a student's, so it needs no guard against
 * being taken for a formula. */
static void add_comment(Buffer *out, const ClassView *class, const Grade *grade, const char *written) {
    const CheckResult *result = &grade->row->result;
    const Span own = instructors_part(written);
    Buffer comment = {0};
    if (roster_has_groups(class->roster)) {
        buffer_add(&comment, own);
        add_group_feedback(&comment, class, grade);
    } else if (*grade_comment(grade) != '\0') {
        add_as_html(&comment, span_of(grade_comment(grade)), "<br>");
    } else if (own.size > 0 || grade->is_set) {
        buffer_add(&comment, own);
    } else if (result->ok) {
        buffer_text(&comment, ALL_RIGHT);
    } else {
        buffer_printf(&comment, "%s%s. See the feedback file.", FIRST_TO_FIX, result->mistake);
    }
    csv_add_exact_cell(out, buffer_span(&comment));
    buffer_free(&comment);
}

/* With no grade, it is a heading. Other assignments' columns are left out. */
static void write_line(Buffer *out, const ClassView *class, const CsvRow *cells, const Grade *grade) {
    const Roster *roster = class->roster;
    for (size_t column = 0; column <= MAX(roster->last_own_column, roster->grade_column); column++) {
        if (column > roster->last_own_column && column != roster->grade_column) {
            continue;
        }
        buffer_text(out, column > 0 ? "," : "");
        if (grade != NULL && column == roster->grade_column) {
            add_score(out, class, grade);
        } else if (grade != NULL && column == roster->comment_column) {
            add_comment(out, class, grade, csv_cell(cells, column));
        } else {
            csv_add_cell(out, span_of(csv_cell(cells, column)));
        }
    }
    buffer_char(out, '\n');
}

/* Only the roster says what the assignment is worth, and who is excused. */
void write_upload(Buffer *out, const ClassView *class) {
    const Roster *roster = class->roster;
    if (roster == NULL || class_is_anonymous(class)) {
        return;
    }
    for (size_t line = roster->heading; line < roster->table.count; line++) {
        const CsvRow *cells = &roster->table.rows[line];
        const Grade *grade = class_grade_on_line(class, line);
        const bool is_excused = span_is(span_of(csv_cell(cells, roster->grade_column)), "EX");
        const bool is_heading = line == roster->heading || line == roster->points_line;
        const bool is_to_send = grade != NULL && grade_is_final(grade) && (!is_excused || grade->is_set);
        if (is_heading || is_to_send) {
            write_line(out, class, cells, grade);
        }
    }
}

/* The name's ending says which kind of file to send: text, a page, or an archive of both. */
static void add_feedback(Packer *zip, const ClassView *class, const Grade *grade, const char *name) {
    const char *ending = strrchr(name, '.');
    Buffer bytes = {0};
    if (strcmp(ending, ".txt") == 0) {
        write_student_text(&bytes, class, grade);
    } else if (strcmp(ending, ".html") == 0) {
        write_student_page(&bytes, class, grade);
    } else {
        Packer *inner = packer_new(&bytes, ending);
        Buffer file = {0};
        write_student_page(&file, class, grade);
        packer_add(inner, "feedback.html", buffer_span(&file));
        file.size = 0;
        write_student_text(&file, class, grade);
        packer_add(inner, "feedback.txt", buffer_span(&file));
        packer_close(inner);
        buffer_free(&file);
    }
    packer_add(zip, name, buffer_span(&bytes));
    buffer_free(&bytes);
}

static void write_canvas_feedback(Buffer *out, const ClassView *class) {
    Packer *zip = packer_new(out, ".zip");
    for (size_t i = 0; i < class->count; i++) {
        const Grade *grade = &class->sorted[i]->grade;
        if (grade_is_final(grade) && strchr(grade->row->return_name, '.') != NULL) {
            add_feedback(zip, class, grade, grade->row->return_name);
        }
    }
    packer_close(zip);
}

static void write_moodle_feedback(Buffer *out, const ClassView *class) {
    Packer *zip = packer_new(out, ".zip");
    for (size_t line = 0; line < class->roster->table.count; line++) {
        const Grade *grade = class_grade_on_line(class, line);
        if (grade == NULL || !grade_is_final(grade)) {
            continue;
        }
        /* Moodle skips a name that starts with a dot or a tilde, and goes by the number alone. */
        const char *name = grade->row->name + strspn(grade->row->name, ".~ ");
        char *path = memory_printf("%s_%s" MOODLE_MARK "file/feedback.html", name, grade->row->id);
        add_feedback(zip, class, grade, path);
        free(path);
    }
    packer_close(zip);
}

/* Versions of Moodle differ on whose number is in the name of a group's feedback, so any name could reach
 * another group. A group's folder is named as a student's is, and only the roster tells them apart. */
void write_feedback_zip(Buffer *out, const ClassView *class) {
    if (class->site == SITE_CANVAS) {
        write_canvas_feedback(out, class);
    } else if (class->site == SITE_MOODLE && class->roster != NULL && !roster_has_groups(class->roster)) {
        write_moodle_feedback(out, class);
    }
}
