/* The class as tables: grades.csv and results.jsonl. */
#include "class_view.h"
#include "huger/base/json.h"

static void write_grade_row(Buffer *out, const ClassView *class, const Grade *grade) {
    const StudentRow *row = grade->row;
    const char *comment = grade_comment(grade);
    csv_write_cell(out, row->name);
    buffer_char(out, ',');
    csv_write_cell(out, row->id);
    buffer_printf(out, ",%s,%s,", row->late ? "true" : "false", STATUS_NAMES[row->result.status]);
    if (grade->kind != GRADE_MISSING) {
        buffer_printf(out, "%.10g", grade->score);
    }
    buffer_printf(out, ",%.10g,", class->max_score);
    csv_write_cell(out, row->result.mistake);
    buffer_char(out, ',');
    csv_write_cell(out, *comment != '\0' ? comment : row->result.message);
    buffer_char(out, ',');
    csv_write_cell(out, grade->kind == GRADE_HELD ? grade->reason : "");
    buffer_char(out, '\n');
}

void write_grades(Buffer *out, const ClassView *class) {
    buffer_text(out, "\xef\xbb\xbfstudent,id,late,status,score,max_score,mistake,message,review\n");
    for (size_t i = 0; i < class->count; i++) {
        write_grade_row(out, class, &class->sorted[i]->grade);
    }
}

static void write_result(Buffer *out, const Grade *grade) {
    buffer_char(out, '{');
    Span rest = span_of(grade->row->result.json);
    for (Span key, value; json_next(&rest, &key) && json_next(&rest, &value);) {
        if (span_is(key, "\"score\"")) {
            buffer_printf(out, "\"score\":%.10g,", grade->score);
        } else if (!span_is(key, "\"review\"")) {
            buffer_printf(out, "%.*s:%.*s,", (int)key.size, key.data, (int)value.size, value.data);
        }
    }
    if (grade->kind == GRADE_DECIDED) {
        buffer_printf(out, "\"decision\":{\"replaces\":%.10g,\"adjust\":%.10g,\"comment\":",
                      grade->row->result.score, grade->decision->adjust);
        json_add_string(out, span_of(grade_comment(grade)));
        buffer_text(out, "},");
    }
    buffer_text(out, "\"review\":");
    if (grade->kind == GRADE_HELD) {
        json_add_string(out, span_of(grade->reason));
    } else {
        buffer_text(out, "null");
    }
    buffer_text(out, "}\n");
}

void write_results(Buffer *out, const ClassView *class) {
    for (size_t i = 0; i < class->count; i++) {
        write_result(out, &class->sorted[i]->grade);
    }
}
