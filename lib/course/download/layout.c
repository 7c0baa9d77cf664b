#include "huger/course/download/layout.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/course/download/bundle.h"
#include "huger/sandbox/language.h"

const char *const SITE_NAMES[] = {"none", "Canvas", "Moodle", "Blackboard", NULL};

static const char MOODLE_MARK[] = "_assignsubmission_";

static bool is_folder_path(Span path) {
    return path.size > 0 && span_end(path)[-1] == '/';
}

static bool is_id(Span text) {
    return span_is_digits(text) && *text.data != '0';
}

/* NAME[_LATE]_USER_ATTACHMENT_FILE, where NAME and FILE may hold more underscores, and numbers. */
static bool parse_canvas(Span path, Handin *handin) {
    enum { GROUP_NUMBER_DIGITS = 2 };
    bool is_anonymous = false;
    for (Span rest = path; rest.size > 0 && span_count(path, '/') == 0;) {
        const Span piece = span_cut(&rest, '_');
        Span file = rest;
        const Span next = span_cut(&file, '_');
        Span beyond = file;
        const bool is_group_number =
            piece.size <= GROUP_NUMBER_DIGITS && is_id(span_cut(&beyond, '_')) && beyond.size > 0;
        const bool is_entry = span_is(rest, "text.html") || span_is(rest, "link.html");
        if (span_equal(piece, span_of("LATE"))) {
            handin->late = true;
        } else if (handin->name.size > 0 && (is_anonymous || (is_id(piece) && !is_group_number)) &&
                   (is_entry ||
                    (is_id(next) && file.size > 0 && span_to_number(next, &handin->attachment)))) {
            handin->id = piece;
            handin->name = is_anonymous ? span_between(handin->name.data, span_end(piece)) : handin->name;
            handin->is_text_entry = span_is(rest, "text.html");
            handin->file = handin->is_text_entry ? rest : file;
            handin->return_address = span_between(path.data, is_entry ? path.data : file.data);
            return true;
        } else {
            handin->name =
                span_between(handin->name.size > 0 ? handin->name.data : piece.data, span_end(piece));
            is_anonymous = span_equal(handin->name, span_of("anon"));
        }
    }
    return false;
}

/* NAME_ID_assignsubmission_PLUGIN, and then a slash, an underscore or both. */
static bool parse_moodle(Span path, Handin *handin) {
    const char *mark = span_find(path, MOODLE_MARK);
    const char *id = mark == NULL ? NULL : memrchr(path.data, '_', (size_t)(mark - path.data));
    if (id == NULL || span_count(span_between(path.data, mark), '/') > 0) {
        return false;
    }
    handin->name = span_between(path.data, id);
    handin->id = span_between(id + 1, mark);
    handin->return_address = span_between(path.data, mark + strlen(MOODLE_MARK));
    Span file = span_after(path, handin->return_address.size);
    const bool is_online = span_starts(file, "onlinetext");
    while (file.size > 0 && is_letter(file.data[0])) {
        file = span_after(file, 1);
    }
    file = span_after(file, span_starts(file, "_"));
    handin->file = span_after(file, span_starts(file, "/"));
    handin->is_text_entry = is_online && span_is(handin->file, "onlinetext.html");
    return span_is_digits(handin->id);
}

/* TITLE_USER_attempt_TIME_FILE, or a receipt. The id is TITLE_USER until the title is known. */
static bool parse_blackboard(Span path, Handin *handin) {
    static const char MARK[] = "_attempt_";
    static const char TIME[] = "0000-00-00-00-00-00";
    const char *mark = span_find(path, MARK);
    const Span rest = span_between(mark != NULL ? mark + strlen(MARK) : span_end(path), span_end(path));
    bool fits = rest.size > strlen(TIME) + 1 && span_count(path, '/') == 0;
    for (size_t i = 0; fits && i < strlen(TIME); i++) {
        fits = TIME[i] == '0' ? is_digit(rest.data[i]) : rest.data[i] == TIME[i];
    }
    const Span file = span_after(rest, strlen(TIME));
    handin->name = handin->id = span_between(path.data, fits ? mark : path.data);
    handin->attempt = span_head(rest, strlen(TIME));
    handin->file = span_after(file, span_starts(file, "_") ? 1 : file.size);
    return fits && (handin->file.size > 0 || span_is(file, ".txt"));
}

bool layout_parse(Site site, Span path, Handin *handin) {
    return (site == SITE_CANVAS   ? parse_canvas
            : site == SITE_MOODLE ? parse_moodle
                                  : parse_blackboard)(path, handin);
}

static int compare(Span a, Span b) {
    const size_t same = span_common_prefix(a, b);
    return same == a.size || same == b.size ? (a.size > same) - (b.size > same)
                                            : (uint8_t)a.data[same] - (uint8_t)b.data[same];
}

static int by_id(const void *a, const void *b) {
    const Handin *x = a;
    const Handin *y = b;
    const int order = compare(x->id, y->id);
    return order != 0 ? order : strcmp(x->path, y->path);
}

static int by_attachment(const void *a, const void *b) {
    const uint64_t x = ((const Handin *)a)->attachment;
    const uint64_t y = ((const Handin *)b)->attachment;
    return (x > y) - (x < y);
}

/* The folders that hold every file, with their last slash. */
static Span common_folders(const Handin *handins, size_t count) {
    Span common = {0};
    for (size_t i = 0; i < count; i++) {
        const Span path = span_of(handins[i].path);
        if (!is_folder_path(path)) {
            common = common.data == NULL ? path : span_head(common, span_common_prefix(common, path));
        }
    }
    const char *mark = common.size > 0 ? span_find(common, MOODLE_MARK) : NULL;
    common = mark != NULL ? span_between(common.data, mark) : common;
    while (common.size > 0 && !is_folder_path(common)) {
        common.size--;
    }
    return common;
}

/* One attachment is one file, and one id has one name. Sorts them by id. */
static bool makes_sense(Handin *handins, size_t count) {
    bool fine = true;
    qsort(handins, count, sizeof *handins, by_attachment);
    for (size_t i = 1; i < count; i++) {
        fine &= handins[i].attachment == 0 || handins[i].attachment != handins[i - 1].attachment;
    }
    qsort(handins, count, sizeof *handins, by_id);
    for (size_t i = 1; i < count; i++) {
        fine &=
            !span_equal(handins[i].id, handins[i - 1].id) || span_equal(handins[i].name, handins[i - 1].name);
    }
    return fine;
}

/* The title is what it was before, or else what all share. Of one student's name, only the first word surely
 * is. */
static void take_off_title(Handin *handins, size_t count, const char *known, Download *download) {
    Span title = handins[count - 1].id;
    for (size_t i = 0; i < count; i++) {
        title = handins[i].id.size > 0
                    ? span_head(title, MIN(span_common_prefix(title, handins[i].id), handins[i].id.size - 1))
                    : title;
    }
    const Span shared = title;
    const Span last = handins[count - 1].id;
    title = title.size + 1 == last.size
                ? span_head(last, span_cut(&(Span){last.data, last.size}, '_').size + 1)
                : title;
    title = *known != '\0' && span_starts(shared, known) ? span_head(shared, strlen(known)) : title;
    while (title.size > 0 && span_end(title)[-1] != '_') {
        title.size--;
    }
    download->title = memory_string(title);
    for (size_t i = 0; i < count; i++) {
        handins[i].name = handins[i].id =
            handins[i].id.size > 0 ? span_after(handins[i].id, title.size) : handins[i].id;
    }
}

/* Gives the file that does not fit, where most do. */
static bool fits_site(Handin *handins, size_t count, Span common, Site site, const char **stray) {
    size_t fitting = 0;
    size_t others = 0;
    const char *other = NULL;
    for (Handin *handin = handins; handin < handins + count; handin++) {
        const Span path = span_of(handin->path);
        Handin parsed = {.path = handin->path};
        const bool fits = span_common_prefix(path, common) == common.size &&
                          layout_parse(site, span_after(path, common.size), &parsed);
        *handin = fits ? parsed : (Handin){.path = handin->path};
        fitting += fits;
        if (is_folder_path(path)) {
            handin->file.size = 0;
        } else if (!fits) {
            others++;
            other = handin->path;
        }
    }
    const bool is_sound = fitting > others && makes_sense(handins, count);
    *stray = is_sound ? other : NULL;
    return is_sound && others == 0;
}

/* A name's ending is dropped, so that a header or a report joins its program. Two programs keep theirs. */
static void lay_out_plainly(Handin *handins, size_t count, Span top, const char *patterns) {
    for (Handin *handin = handins; handin < handins + count; handin++) {
        const Span path = span_after(span_of(handin->path), top.size);
        *handin = (Handin){handin->path, .file = path};
        handin->id = handin->name = span_cut(&handin->file, '/');
        if (handin->name.size == path.size) {
            const char *dot = span_find(path, ".tar.");
            dot = dot != NULL ? dot : memrchr(path.data, '.', path.size);
            handin->id = span_between(path.data, dot != NULL ? dot : span_end(path));
            handin->file = path;
        }
        handin->file.size = is_folder_path(path) ? 0 : handin->file.size;
    }
    qsort(handins, count, sizeof *handins, by_id);
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t submissions = 0;
        for (Span last = {0}; end < count && span_equal(handins[end].id, handins[first].id); end++) {
            const Handin *handin = &handins[end];
            const bool is_work = handin->file.data != handin->name.data || patterns == NULL ||
                                 path_is_archive(handin->file) || path_matches(handin->file.data, patterns);
            submissions +=
                is_work && !span_equal(handin->name, last) && !path_matches(handin->path, HEADER_PATTERNS);
            last = is_work ? handin->name : last;
        }
        for (size_t i = first; i < end; i++) {
            handins[i].id = handins[i].name = submissions > 1 ? handins[i].name : handins[i].id;
        }
    }
    qsort(handins, count, sizeof *handins, by_id);
}

bool layout_decide(Handin *handins, size_t count, const DownloadClues *clues, bool is_folder,
                   Download *download, Buffer *why) {
    const Span common = common_folders(handins, count);
    Span rest = common;
    const Span top = common.size > 0 ? span_cut(&rest, '/') : common;
    const bool is_one_student = top.size > 0 && clues->is_student(clues->context, top);
    static const Site SITES[] = {SITE_MOODLE, SITE_BLACKBOARD, SITE_CANVAS};
    for (size_t i = 0; i < LENGTH_OF(SITES) && !is_one_student; i++) {
        const char *stray = NULL;
        const bool fits = fits_site(handins, count, common, SITES[i], &stray);
        const Handin *first = handins;
        while (first + 1 < handins + count && first->id.size == 0) {
            first++;
        }
        /* Canvas's names are so plain that a student's own files may have them. */
        const bool may_be_own = SITES[i] == SITE_CANVAS && is_folder && top.size > 0 &&
                                span_equal(first->id, handins[count - 1].id);
        if (stray != NULL && !may_be_own) {
            buffer_printf(why,
                          "most of its files are named as %s names them, but %s is not; take that out, or "
                          "name it alike",
                          SITE_NAMES[SITES[i]], stray);
            return false;
        }
        if (fits && !may_be_own) {
            download->site = SITES[i];
            if (download->site == SITE_BLACKBOARD) {
                take_off_title(handins, count, clues->title, download);
            }
            return true;
        }
    }
    /* A zip of a folder has that folder in it, but a folder's only subfolder is a student's. */
    bool is_wrapped = !is_folder && !is_one_student && top.size > 0;
    for (size_t i = 0; i < count; i++) {
        const Span path = span_of(handins[i].path);
        is_wrapped &= span_common_prefix(path, common) > top.size &&
                      (span_count(path, '/') > 1 || is_folder_path(path) ||
                       !clues->is_work(clues->context, span_after(path, top.size + 1)));
    }
    lay_out_plainly(handins, count, span_head(common, is_wrapped ? top.size + 1 : 0), clues->patterns);
    return true;
}
