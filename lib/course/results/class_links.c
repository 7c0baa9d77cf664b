/* Links from the class page to a student's files. */
#include <stdlib.h>

#include "class_parts.h"
#include "huger/base/unicode.h"

void add_file_link(Buffer *out, StudentFile file, const Member *member, Span text) {
    char *name = student_file_name(file, member->grade.row->page);
    buffer_text(out, "<a href=\"");
    for (const char *at = name; *at != '\0'; at++) {
        if (is_letter(*at) || is_digit(*at) || is_one_of(*at, "./")) {
            buffer_char(out, *at);
        } else {
            buffer_printf(out, "%%%02X", (uint8_t)*at);
        }
    }
    buffer_text(out, "\">");
    unicode_add_xml(out, text);
    buffer_text(out, "</a>");
    free(name);
}

void add_name_link(Buffer *out, const ClassView *class, const Member *member) {
    const Span listed = buffer_span(&member->roster_names);
    const char *own = member->grade.row->name;
    Buffer name = {0};
    if (listed.size == 0) {
        buffer_text(&name, own);
    } else if (roster_has_groups(class->roster)) {
        buffer_printf(&name, "%s (%.*s)", own, (int)listed.size, listed.data);
    } else {
        buffer_add(&name, listed);
    }
    add_file_link(out, FILE_FEEDBACK, member, buffer_span(&name));
    buffer_free(&name);
}
