#include "huger/course/handin.h"

/* NAME[_LATE]_USER_ATTACHMENT_FILE, where NAME and FILE may hold more underscores. */
static bool parse_canvas(Span path, Handin *handin) {
    const char *slash = memrchr(path.data, '/', path.size);
    const Span name = slash == NULL ? path : span_between(slash + 1, span_end(path));
    Span rest = name;
    for (Span before = {0}, piece; rest.size > 0; before = piece) {
        piece = span_cut(&rest, '_');
        const bool anonymous = span_equal(before, span_of("anon")) &&
                               before.data <= name.data + strlen("LATE_") && !span_is_digits(piece) &&
                               !span_is(piece, "LATE");
        if (span_equal(piece, span_of("LATE"))) {
            handin->late = true;
        } else if (before.data != NULL && (span_is_digits(piece) || anonymous)) {
            handin->id = piece;
            handin->student = anonymous ? span_between(before.data, span_end(piece)) : handin->student;
            const bool is_entry = span_is(rest, "text.html") || span_is(rest, "link.html");
            const bool is_file =
                !is_entry && span_to_number(span_cut(&rest, '_'), &handin->attachment) && rest.size > 0;
            handin->return_address = span_between(name.data, is_file ? rest.data : name.data);
            handin->file = rest;
            return is_entry || is_file;
        } else {
            handin->student = span_between(name.data, span_end(piece));
        }
    }
    return false;
}

/* NAME_ID_assignsubmission_PLUGIN, and then a slash, an underscore or both. */
static bool parse_moodle(Span path, Handin *handin) {
    static const char MARK[] = "_assignsubmission_";
    const char *mark = span_find(path, MARK);
    const char *slash = mark == NULL ? NULL : memrchr(path.data, '/', (size_t)(mark - path.data));
    const char *start = slash == NULL ? path.data : slash + 1;
    const char *id = mark == NULL ? NULL : memrchr(start, '_', (size_t)(mark - start));
    if (id == NULL) {
        return false;
    }
    handin->student = span_between(start, id);
    handin->id = span_between(id + 1, mark);
    handin->return_address = span_between(start, mark + strlen(MARK));
    Span file = span_between(mark + strlen(MARK), span_end(path));
    while (file.size > 0 && is_letter(file.data[0])) {
        file = span_after(file, 1);
    }
    file = span_after(file, span_starts(file, "_"));
    handin->file = span_after(file, span_starts(file, "/"));
    return span_is_digits(handin->id);
}

bool handin_parse(Span path, Site site, Handin *handin) {
    *handin = (Handin){site, .return_address = span_of("")};
    if (site != SITE_NONE) {
        return (site == SITE_CANVAS ? parse_canvas : parse_moodle)(path, handin);
    }
    handin->file = path;
    handin->student = span_cut(&handin->file, '/');
    if (handin->student.size == path.size) {
        const char *dot = memrchr(path.data, '.', path.size);
        const char *tar = span_find(path, ".tar.");
        handin->student = span_between(path.data, tar != NULL ? tar : dot != NULL ? dot : span_end(path));
        handin->file = path;
    }
    handin->id = handin->student;
    return true;
}
