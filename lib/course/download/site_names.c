#include "huger/course/download/site_names.h"

const char *const SITE_NAMES[] = {"none", "Canvas", "Moodle", "Blackboard", NULL};

static bool is_id(Span text) {
    return span_is_digits(text) && *text.data != '0';
}

/* In lab_2_105_1051_hanoi.c, the 2 is part of a group's name, as two more numbers follow it. */
static bool is_group_number(Span piece, Span rest) {
    enum { MOST_DIGITS = 2 };
    span_cut(&rest, '_');
    const Span second_after = span_cut(&rest, '_');
    return piece.size <= MOST_DIGITS && is_id(second_after) && rest.size > 0;
}

/* What follows the student's id: ATTACHMENT_FILE, or the name of a text entry or a link. */
static bool parse_canvas_ending(Span path, Span ending, Handin *handin) {
    if (span_is(ending, "link.html")) {
        return true;
    }
    if (span_is(ending, "text.html")) {
        handin->is_text_entry = true;
        handin->file = ending;
        return true;
    }
    Span file = ending;
    const Span attachment = span_cut(&file, '_');
    if (!is_id(attachment) || file.size == 0 || !span_to_number(attachment, &handin->attachment)) {
        return false;
    }
    handin->file = file;
    handin->return_address = span_between(path.data, file.data);
    return true;
}

/* NAME[_LATE]_USER_ATTACHMENT_FILE, where NAME and FILE may hold more underscores, and numbers. */
static bool parse_canvas(Span path, Handin *handin) {
    if (span_count(path, '/') > 0) {
        return false;
    }
    for (Span rest = path; rest.size > 0;) {
        const Span piece = span_cut(&rest, '_');
        if (span_equal(piece, span_of("LATE"))) {
            handin->late = true;
            continue;
        }
        const bool has_name = handin->name.size > 0;
        const bool is_anonymous = span_equal(handin->name, span_of("anon"));
        const bool may_be_id = is_anonymous || (has_name && is_id(piece) && !is_group_number(piece, rest));
        const bool is_the_id = may_be_id && parse_canvas_ending(path, rest, handin);
        if (!is_the_id || is_anonymous) {
            handin->name = span_between(has_name ? handin->name.data : piece.data, span_end(piece));
        }
        if (is_the_id) {
            handin->id = piece;
            return true;
        }
    }
    return false;
}

/* NAME_ID_assignsubmission_PLUGIN, and then a slash, an underscore or both. The students who are in no group
 * share a folder that has a name and no id. */
static bool parse_moodle(Span path, Handin *handin) {
    const char *mark = span_find(path, MOODLE_MARK);
    if (mark == NULL) {
        return false;
    }
    const Span owner = span_between(path.data, mark);
    const char *underscore = memrchr(owner.data, '_', owner.size);
    handin->name = underscore != NULL ? span_between(owner.data, underscore) : owner;
    handin->id = underscore != NULL ? span_between(underscore + 1, mark) : owner;
    handin->return_address = span_head(path, owner.size + strlen(MOODLE_MARK));

    Span file = span_after(path, handin->return_address.size);
    const bool is_online = span_starts(file, "onlinetext");
    while (file.size > 0 && is_letter(file.data[0])) {
        file = span_after(file, 1);
    }
    for (const char *separator = "_/"; *separator != '\0'; separator++) {
        if (file.size > 0 && *file.data == *separator) {
            file = span_after(file, 1);
        }
    }
    handin->file = file;
    handin->is_text_entry = is_online && span_is(file, "onlinetext.html");
    const bool has_owner = underscore != NULL ? span_is_digits(handin->id) : owner.size > 0;
    return has_owner && span_count(owner, '/') == 0;
}

/* TITLE_USER_attempt_DATE_FILE, or the receipt TITLE_USER_attempt_DATE.txt. */
static bool parse_blackboard(Span path, Handin *handin) {
    static const char MARK[] = "_attempt_";
    static const char DATE[] = "0000-00-00-00-00-00";
    const char *mark = span_find(path, MARK);
    if (mark == NULL || span_count(path, '/') > 0) {
        return false;
    }
    const Span date = span_between(mark + strlen(MARK), span_end(path));
    const Span ending = span_after(date, strlen(DATE));
    if (ending.size < 2) {
        return false;
    }
    for (size_t i = 0; i < strlen(DATE); i++) {
        if (DATE[i] == '0' && is_digit(date.data[i])) {
            handin->attempt = 10 * handin->attempt + (uint64_t)(date.data[i] - '0');
        } else if (date.data[i] != DATE[i]) {
            return false;
        }
    }
    handin->name = handin->id = span_between(path.data, mark);
    if (span_starts(ending, "_")) {
        handin->file = span_after(ending, 1);
        return true;
    }
    return span_is(ending, ".txt");
}

bool site_name_parse(Site site, Span path, Handin *handin) {
    static bool (*const PARSERS[])(Span, Handin *) = {
        [SITE_CANVAS] = parse_canvas, [SITE_MOODLE] = parse_moodle, [SITE_BLACKBOARD] = parse_blackboard};
    const Span nothing = span_head(path, 0);
    Handin parsed = {handin->path, path, .file = nothing, .return_address = nothing,
                     .student = handin->student};
    if (site == SITE_NONE || !PARSERS[site](path, &parsed)) {
        return false;
    }
    if (path_is_folders(path)) {
        parsed.file = nothing;
    }
    *handin = parsed;
    return true;
}
