#include "huger/course/download/layout.h"

#include <stdlib.h>

#include "huger/base/choice.h"
#include "huger/base/memory.h"
#include "huger/course/download/bundle.h"
#include "huger/sandbox/language.h"

static int compare(Span a, Span b) {
    const size_t same = span_common_prefix(a, b);
    if (same == a.size || same == b.size) {
        return (a.size > b.size) - (a.size < b.size);
    }
    return (uint8_t)a.data[same] - (uint8_t)b.data[same];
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

/* The folders that hold every file, with their last slash. A student's folder of Moodle's is not one. */
static Span common_folders(const Handin *handins, size_t count) {
    Span common = {0};
    for (size_t i = 0; i < count; i++) {
        const Span path = span_of(handins[i].path);
        if (!path_is_folders(path)) {
            common = common.data == NULL ? path : span_head(common, span_common_prefix(common, path));
        }
    }
    const char *mark = common.size > 0 ? span_find(common, MOODLE_MARK) : NULL;
    if (mark != NULL) {
        common = span_between(common.data, mark);
    }
    while (common.size > 0 && !path_is_folders(common)) {
        common.size--;
    }
    return common;
}

/* The members of a Canvas group share their files, so an attachment may be there once for each. */
static bool has_one_file_for_each_attachment(Handin *handins, size_t count) {
    qsort(handins, count, sizeof *handins, by_attachment);
    for (size_t i = 1; i < count; i++) {
        const Handin *before = &handins[i - 1];
        const bool is_shared = handins[i].attachment != 0 && handins[i].attachment == before->attachment;
        if (is_shared && !span_equal(handins[i].file, before->file)) {
            return false;
        }
    }
    return true;
}

/* Sorts them by id. */
static bool has_one_name_for_each_id(Handin *handins, size_t count) {
    qsort(handins, count, sizeof *handins, by_id);
    for (size_t i = 1; i < count; i++) {
        const Handin *before = &handins[i - 1];
        if (span_equal(handins[i].id, before->id) && !span_equal(handins[i].name, before->name)) {
            return false;
        }
    }
    return true;
}

static bool has_capital(Span name) {
    for (size_t i = 0; i < name.size; i++) {
        if (is_upper(name.data[i])) {
            return true;
        }
    }
    return false;
}

/* Canvas writes a student's name in lower case. */
static bool is_no_persons_name(Span name) {
    static const char *const COURSEWORK[] = {"lab",  "hw",    "homework", "assignment", "project", "ex",
                                             "task", "week",  "exercise", "cs",         "cse",     "csce",
                                             "comp", "hanoi", "huger",    NULL};
    Span word = name;
    while (word.size > 0 && is_digit(span_end(word)[-1])) {
        word.size--;
    }
    const bool is_anonymous = span_starts(name, "anon_");
    return !is_anonymous && (choice_find(word, COURSEWORK) >= 0 || has_capital(name));
}

/* The first handin of the id that has the most. They are sorted by id. */
static const Handin *with_commonest_id(const Handin *handins, size_t count) {
    const Handin *commonest = NULL;
    size_t most = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && span_equal(handins[end].id, handins[first].id)) {
            end++;
        }
        if (handins[first].id.size > 0 && end - first > most) {
            commonest = &handins[first];
            most = end - first;
        }
    }
    return commonest;
}

/* Courses ask for names such as Lab_3_20261234_student1.py, which have Canvas's shape by chance. Most of the
 * files then start alike, in a way that Canvas's names for a new student would not. */
static bool have_a_courses_prefix(const Handin *handins, size_t count, const DownloadClues *clues) {
    enum { MOST_DIGITS_OF_A_LAB = 2 };
    const Handin *commonest = with_commonest_id(handins, count);
    if (clues->site == SITE_CANVAS && clues->is_student(clues->context, commonest->id)) {
        return false;
    }
    size_t files = 0;
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        files += handins[i].id.size > 0;
        alike += span_alike(handins[i].name, commonest->name);
    }
    const bool all_have_a_labs_number =
        files > 1 && alike == files && commonest->id.size <= MOST_DIGITS_OF_A_LAB;
    return all_have_a_labs_number || (2 * alike > files && is_no_persons_name(commonest->name));
}

/* Reads the names as the site's. True where most have its shape and make sense together. Then `stray` is the
 * path of a file that does not have it, or NULL. */
static bool read_as_site(Handin *handins, size_t count, Span common, Site site, const char **stray) {
    size_t fitting = 0;
    size_t strays = 0;
    for (Handin *handin = handins; handin < handins + count; handin++) {
        const Span path = span_of(handin->path);
        const bool is_inside = span_common_prefix(path, common) == common.size;
        *handin = (Handin){.path = handin->path};
        if (is_inside && site_name_parse(site, span_after(path, common.size), handin)) {
            fitting++;
        } else if (!path_is_folders(path)) {
            strays++;
            *stray = handin->path;
        }
    }
    return fitting > strays && has_one_file_for_each_attachment(handins, count) &&
           has_one_name_for_each_id(handins, count);
}

/* Canvas's names are so plain that other files may have them too. */
static bool only_look_like_canvas(const Handin *handins, size_t count, bool is_in_one_subfolder,
                                  const DownloadClues *clues) {
    const Handin *first = handins;
    while (first->id.size == 0) {
        first++;
    }
    const bool are_one_students_files = is_in_one_subfolder && span_equal(first->id, handins[count - 1].id);
    return are_one_students_files || have_a_courses_prefix(handins, count, clues);
}

/* The title is what it was before, or else what all the ids share. Of a single id, only the first word surely
 * belongs to it. */
static Span blackboard_title(const Handin *handins, size_t count, const char *known) {
    const Span last = handins[count - 1].id;
    Span title = last;
    for (size_t i = 0; i < count; i++) {
        if (handins[i].id.size > 0) {
            title.size = MIN(span_common_prefix(title, handins[i].id), handins[i].id.size - 1);
        }
    }
    if (*known != '\0' && span_starts(title, known)) {
        title.size = strlen(known);
    } else if (title.size + 1 == last.size) {
        Span rest = last;
        title = span_head(last, span_cut(&rest, '_').size + 1);
    }
    while (title.size > 0 && span_end(title)[-1] != '_') {
        title.size--;
    }
    return title;
}

static void take_off_title(Handin *handins, size_t count, const char *known, Download *download) {
    const Span title = blackboard_title(handins, count, known);
    download->title = memory_string(title);
    for (Handin *handin = handins; handin < handins + count; handin++) {
        if (handin->id.size > 0) {
            handin->name = handin->id = span_after(handin->id, title.size);
        }
    }
}

static bool is_readme(const char *name) {
    return path_matches(name, "readme\nreadme.md\nreadme.txt");
}

static bool may_be_source(const char *name, const DownloadClues *clues) {
    return clues->patterns == NULL || path_matches(name, clues->patterns);
}

bool layout_is_students_own_file(const char *name, const DownloadClues *clues) {
    return strchr(name, '/') == NULL && !is_readme(name) && may_be_source(name, clues) &&
           clues->is_work(clues->context, span_of(name));
}

/* A folder's id is its name. A file's is its name without the ending, so a header or a report joins its
 * program. */
static void name_plainly(Handin *handin, Span top) {
    const Span path = span_after(span_of(handin->path), top.size);
    Span rest = path;
    const Span name = span_cut(&rest, '/');
    *handin = (Handin){handin->path, .name = name, .id = name, .file = rest};
    if (name.size == path.size) {
        const char *dot = span_find(path, ".tar.");
        if (dot == NULL) {
            dot = memrchr(path.data, '.', path.size);
        }
        handin->id = span_between(path.data, dot != NULL ? dot : span_end(path));
        handin->file = path;
        if (is_readme(path.data)) {
            handin->id.size = handin->file.size = 0;
        }
    } else if (path_is_folders(path)) {
        handin->file.size = 0;
    }
}

/* How many of these folders and files, which have one id, could each be a whole submission. */
static size_t count_submissions(const Handin *handins, size_t count, const DownloadClues *clues) {
    size_t submissions = 0;
    Span counted = {0};
    for (const Handin *handin = handins; handin < handins + count; handin++) {
        const bool is_in_a_folder = handin->file.data != handin->name.data;
        const bool is_work =
            is_in_a_folder || path_is_archive(handin->file) || may_be_source(handin->file.data, clues);
        if (is_work && !path_matches(handin->path, HEADER_PATTERNS) && !span_equal(handin->name, counted)) {
            submissions++;
            counted = handin->name;
        }
    }
    return submissions;
}

/* Each file or folder is a student. Two submissions that differ only in their endings keep those. */
static void lay_out_plainly(Handin *handins, size_t count, Span top, const DownloadClues *clues) {
    for (size_t i = 0; i < count; i++) {
        name_plainly(&handins[i], top);
    }
    qsort(handins, count, sizeof *handins, by_id);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && span_equal(handins[end].id, handins[first].id)) {
            end++;
        }
        const bool are_several =
            handins[first].id.size > 0 && count_submissions(handins + first, end - first, clues) > 1;
        for (size_t i = first; i < end; i++) {
            handins[i].id = handins[i].name = are_several ? handins[i].name : handins[i].id;
        }
    }
    qsort(handins, count, sizeof *handins, by_id);
}

/* Whether the one folder that holds everything in an archive is the class's, and not a student's. */
static bool wraps_a_class(const Handin *handins, size_t count, Span top, const DownloadClues *clues) {
    for (size_t i = 0; i < count; i++) {
        const bool is_inside = span_common_prefix(span_of(handins[i].path), top) == top.size;
        if (!is_inside || layout_is_students_own_file(handins[i].path + top.size, clues)) {
            return false;
        }
    }
    return true;
}

bool layout_decide(Handin *handins, size_t count, const DownloadClues *clues, bool is_folder,
                   Download *download, Buffer *why) {
    static const Site SITES[] = {SITE_MOODLE, SITE_BLACKBOARD, SITE_CANVAS};
    const Span common = common_folders(handins, count);
    Span rest = common;
    const Span top = span_cut(&rest, '/');
    const bool top_is_a_student =
        top.size > 0 && clues->site == SITE_NONE && clues->is_student(clues->context, top);

    for (size_t i = 0; i < LENGTH_OF(SITES) && !top_is_a_student; i++) {
        const char *stray = NULL;
        if (!read_as_site(handins, count, common, SITES[i], &stray)) {
            continue;
        }
        if (SITES[i] == SITE_CANVAS &&
            only_look_like_canvas(handins, count, is_folder && top.size > 0, clues)) {
            continue;
        }
        if (stray != NULL) {
            buffer_printf(why,
                          "most of its files are named as %s names them, but %s is not; take that out, or "
                          "name it alike",
                          SITE_NAMES[SITES[i]], stray);
            return false;
        }
        download->site = SITES[i];
        if (download->site == SITE_BLACKBOARD) {
            take_off_title(handins, count, clues->title, download);
        }
        return true;
    }
    /* A zip of a folder has that folder in it, but a folder's only subfolder is a student's. */
    const Span wrapper = span_head(common, top.size + 1);
    const bool is_wrapped =
        !is_folder && !top_is_a_student && top.size > 0 && wraps_a_class(handins, count, wrapper, clues);
    lay_out_plainly(handins, count, is_wrapped ? wrapper : span_of(""), clues);
    return true;
}
