#include "student_names.h"

enum { MOST_NAMED = 20 };

void student_names_add(StudentNames *names, const StudentRow *row) {
    if (names->count++ >= MOST_NAMED) {
        return;
    }
    buffer_printf(&names->text, "%s%s", names->count > 1 ? ", " : "", row->name);
    if (strcmp(row->name, row->id) != 0) {
        buffer_printf(&names->text, " (%s)", row->id);
    }
}

void student_names_write(Buffer *out, const StudentNames *names) {
    buffer_add(out, buffer_span(&names->text));
    if (names->count > MOST_NAMED) {
        buffer_printf(out, " and %zu more", names->count - MOST_NAMED);
    }
}

void student_names_free(StudentNames *names) {
    buffer_free(&names->text);
    names->count = 0;
}
