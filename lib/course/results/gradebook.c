/* The class as tables: grades.csv and results.jsonl. */
#include "class_view.h"
#include "huger/base/json.h"

void write_grades(Buffer *out, const ClassView *class) {
    buffer_text(out, "\xef\xbb\xbfstudent,id,late,status,score,max_score,mistake,message,review\n");
    for (size_t i = 0; i < class->count; i++) {
        const StudentRow *row = class->rows[i];
        csv_write_cell(out, row->name);
        buffer_char(out, ',');
        csv_write_cell(out, row->id);
        buffer_printf(out, ",%s,%s,", row->late ? "true" : "false", STATUS_NAMES[row->status]);
        if (row->is_decided || row->status != STATUS_NOT_GRADED) {
            buffer_printf(out, "%.10g", row_score(row));
        }
        buffer_printf(out, ",%.10g,", class->max_score);
        csv_write_cell(out, row->mistake);
        buffer_char(out, ',');
        csv_write_cell(out, row->is_decided && *row->comment != '\0' ? row->comment : row->message);
        buffer_char(out, ',');
        csv_write_cell(out, row_is_held(row) ? row->review : "");
        buffer_char(out, '\n');
    }
}

void write_results(Buffer *out, const ClassView *class) {
    for (size_t i = 0; i < class->count; i++) {
        const StudentRow *row = class->rows[i];
        buffer_char(out, '{');
        for (Span rest = span_of(row->result), key, value;
             json_next(&rest, &key) && json_next(&rest, &value);) {
            if (span_is(key, "\"score\"")) {
                buffer_printf(out, "\"score\":%.10g,", row_score(row));
            } else if (!span_is(key, "\"review\"")) {
                buffer_printf(out, "%.*s:%.*s,", (int)key.size, key.data, (int)value.size, value.data);
            }
        }
        if (row->is_decided) {
            buffer_printf(out, "\"decision\":{\"replaces\":%.10g,\"comment\":", row->score);
            json_add_string(out, span_of(row->comment));
            buffer_text(out, "},");
        }
        buffer_text(out, "\"review\":");
        if (row_is_held(row)) {
            json_add_string(out, span_of(row->review));
        }
        buffer_text(out, row_is_held(row) ? "}\n" : "null}\n");
    }
}
