/* What goes back to the course site: upload.csv and feedback.zip. */
#include <stdlib.h>

#include "class_view.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/bundle.h"

bool class_is_anonymous(const ClassView *class) {
    bool found = false;
    for (size_t i = 0; class->site == SITE_CANVAS && i < class->count; i++) {
        const Span name = span_of(class->rows[i]->name);
        found |= span_starts(name, "anon_") && span_is(span_after(name, strlen("anon_")), class->rows[i]->id);
    }
    return found;
}

static void add_grade(Buffer *out, const ClassView *class, const StudentRow *row) {
    const Roster *roster = class->roster;
    char *grade = memory_printf(
        "%.10g",
        to_hundredths(class->max_score > 0 ? row_score(row) * roster->maximum / class->max_score : 0));
    char *point = strchr(grade, '.');
    if (point != NULL && roster->has_decimal_comma) {
        *point = ',';
    }
    csv_add_cell(out, span_of(grade));
    free(grade);
}

/* Moodle takes a comment for HTML. One that the instructor wrote there stays. */
static void add_comment(Buffer *out, const StudentRow *row, const char *written) {
    static const char RIGHT[] = "All is right.";
    static const char WRONG[] = "First to fix: ";
    Buffer comment = {0};
    if (row->is_decided) {
        unicode_add_xml(&comment, span_of(row->comment));
    }
    if (comment.size == 0 && *written != '\0' && strcmp(written, RIGHT) != 0 &&
        !span_starts(span_of(written), WRONG)) {
        buffer_text(&comment, written);
    } else if (!row->is_decided) {
        buffer_printf(&comment, row->ok ? RIGHT : "%s%s. See the feedback file.", WRONG, row->mistake);
    }
    csv_add_cell(out, buffer_span(&comment));
    buffer_free(&comment);
}

static void write_roster_rows(Buffer *out, const ClassView *class) {
    const Roster *roster = class->roster;
    for (size_t i = roster->heading; i < roster->table.count; i++) {
        const CsvRow *cells = &roster->table.rows[i];
        const StudentRow *row = roster->owners[i];
        const bool is_excused = span_is(span_of(csv_cell(cells, roster->grade_column)), "EX");
        if (row != NULL ? !row_has_grade(row) || (is_excused && !row->is_decided)
                        : i != roster->heading && i != roster->points_row) {
            continue;
        }
        for (size_t column = 0; column <= MAX(roster->last_own_column, roster->grade_column); column++) {
            if (column > roster->last_own_column && column != roster->grade_column) {
                continue;
            }
            buffer_text(out, column > 0 ? "," : "");
            if (row != NULL && column == roster->grade_column) {
                add_grade(out, class, row);
            } else if (row != NULL && column == roster->comment_column) {
                add_comment(out, row, csv_cell(cells, column));
            } else {
                csv_add_cell(out, span_of(csv_cell(cells, column)));
            }
        }
        buffer_char(out, '\n');
    }
}

void write_upload(Buffer *out, const ClassView *class) {
    if (class_is_anonymous(class)) {
        return;
    }
    if (class->roster != NULL) {
        write_roster_rows(out, class);
    } else if (class->site == SITE_CANVAS) {
        buffer_text(out, "Student,ID,Section,");
        csv_write_cell(out, class->title);
        buffer_printf(out, "\nPoints Possible,,,%.10g\n", class->max_score);
        for (size_t i = 0; i < class->count; i++) {
            const StudentRow *row = class->rows[i];
            if (row_has_grade(row) && !row->is_stray) {
                csv_write_cell(out, row->name);
                buffer_printf(out, ",%s,,%.10g\n", row->id, row_score(row));
            }
        }
    }
}

static void add_feedback(Packer *zip, const ClassView *class, const StudentRow *row, const char *name) {
    Buffer page = {0};
    Buffer text = {0};
    Buffer packed = {0};
    const char *ending = strrchr(name, '.');
    const bool is_text = strcmp(ending, ".txt") == 0;
    const bool is_page = strcmp(ending, ".html") == 0;
    write_student_text(&text, class, row);
    if (!is_text) {
        write_student_page(&page, class, row);
        unlink_student_page(&page);
    }
    if (!is_text && !is_page) {
        Packer *inner = packer_new(&packed, ending);
        packer_add(inner, "feedback.html", buffer_span(&page));
        packer_add(inner, "feedback.txt", buffer_span(&text));
        packer_close(inner);
    }
    packer_add(zip, name, buffer_span(is_text ? &text : is_page ? &page : &packed));
    buffer_free(&page);
    buffer_free(&text);
    buffer_free(&packed);
}

void write_feedback_zip(Buffer *out, const ClassView *class) {
    if (class->site != SITE_CANVAS && class->site != SITE_MOODLE) {
        return;
    }
    const Roster *roster = class->site == SITE_MOODLE ? class->roster : NULL;
    Packer *zip = packer_new(out, ".zip");
    for (size_t i = 0; i < (roster != NULL ? roster->table.count : class->count); i++) {
        const StudentRow *row = roster != NULL ? roster->owners[i] : class->rows[i];
        if (row == NULL || !row_has_grade(row) || (roster == NULL && strchr(row->return_name, '.') == NULL)) {
            continue;
        }
        /* Each member of a group is a participant with a number of their own. */
        const Span id = roster != NULL ? roster_id(roster, i) : span_of("");
        char *name = roster != NULL ? memory_printf("%s_%.*s_assignsubmission_file/feedback.html", row->name,
                                                    (int)id.size, id.data)
                                    : memory_printf("%s", row->return_name);
        add_feedback(zip, class, row, name);
        free(name);
    }
    packer_close(zip);
}
