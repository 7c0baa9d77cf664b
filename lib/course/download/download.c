#include "huger/course/download/download.h"

#include <errno.h>
#include <stdlib.h>

#include "canvas_names.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/course/download/html_text.h"
#include "huger/course/download/layout.h"
#include "huger/course/download/unpack.h"

enum { MOST_NAMES = 2000000 };

/* The names in an archive, a folder or a lone file. */
typedef struct {
    const char *path;
    BundleView view;
    Handin *handins;
    size_t count;
} DownloadListing;

static bool list_names(DownloadListing *listing, Buffer *why) {
    Bundle *bundle = bundle_open(listing->path, listing->view, why);
    if (bundle == NULL) {
        return false;
    }
    for (Span name; listing->count <= MOST_NAMES && bundle_next(bundle, &name, why);) {
        listing->handins = memory_grow(listing->handins, listing->count, sizeof *listing->handins);
        listing->handins[listing->count++] = (Handin){.path = memory_string(name)};
    }
    bundle_close(bundle);
    if (why->size == 0 && listing->count > MOST_NAMES) {
        buffer_printf(why, "it has more than %d files", MOST_NAMES);
    }
    return why->size == 0;
}

static void listing_free(DownloadListing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->handins[i].path);
    }
    free(listing->handins);
    listing->handins = NULL;
    listing->count = 0;
}

/* Canvas hands feedback over under the name of the upload that it answers, so it must be of that kind. */
static char *canvas_return_name(const Handin *handins, size_t count) {
    static const struct {
        const char *uploads;
        const char *feedback;
    } KINDS[] = {
        {"*.c\n*.cc\n*.cxx\n*.?pp\n*.c++\n*.h\n*.java\n*.py\n*.txt\n*.md\n*.out\n*.log\n*.trace", "txt"},
        {"*.html\n*.htm", "html"},
        {"*.zip", "zip"},
        {"*.tar", "tar"},
        {"*.tgz\n*.tar.gz", "tgz"},
        {"*.7z", "7z"}};
    for (size_t kind = 0; kind < LENGTH_OF(KINDS); kind++) {
        const Handin *latest = NULL;
        for (size_t i = 0; i < count; i++) {
            const bool is_later = handins[i].attachment > (latest != NULL ? latest->attachment : 0);
            if (is_later && path_matches(handins[i].path, KINDS[kind].uploads)) {
                latest = &handins[i];
            }
        }
        if (latest != NULL) {
            return memory_printf("%.*sfeedback.%s", (int)latest->return_address.size,
                                 latest->return_address.data, KINDS[kind].feedback);
        }
    }
    return NULL;
}

/* Only the last attempt counts, and a text entry only where no file came with it. */
static void leave_out_what_does_not_count(Handin *handins, size_t count) {
    uint64_t last_attempt = 0;
    for (size_t i = 0; i < count; i++) {
        last_attempt = MAX(last_attempt, handins[i].attempt);
    }
    bool has_file = false;
    for (size_t i = 0; i < count; i++) {
        if (handins[i].attempt < last_attempt) {
            handins[i].file.size = 0;
        }
        has_file |= handins[i].file.size > 0 && !handins[i].is_text_entry;
    }
    for (size_t i = 0; i < count; i++) {
        if (has_file && handins[i].is_text_entry) {
            handins[i].file.size = 0;
        }
    }
}

/* Adds the student whose handins these are, with an empty folder. */
static void add_student(Download *download, Span name, Span id, Handin *handins, size_t count,
                        const DownloadClues *clues) {
    download->students = memory_grow(download->students, download->count, sizeof *download->students);
    Student *student = &download->students[download->count++];
    *student = (Student){.name = memory_string(name),
                         .id = memory_string(id),
                         .return_name = canvas_return_name(handins, count),
                         .folder = memory_printf("%s/%zu", clues->work, download->count),
                         .languages = clues->languages};
    mkdir(student->folder, S_IRWXU);
    for (size_t i = 0; i < count; i++) {
        handins[i].student = download->count - 1;
        student->late |= handins[i].late;
        student->upload.order = MAX(student->upload.order, MAX(handins[i].attachment, handins[i].attempt));
    }
    leave_out_what_does_not_count(handins, count);
}

static bool is_program_in(const Language *language, Span text) {
    SourceOutline outline = {0};
    language->outline(span_of(""), text, &outline);
    const bool is_program = outline.starts && (outline.defines.size > 0 || !language->has_no_main);
    source_outline_free(&outline);
    return is_program;
}

/* C and C++ have one outline, so where both are allowed, C++ is known by its library. */
static const char *name_for_text(Languages languages, Span text) {
    const bool is_cpp = languages_have(languages, &LANGUAGES[LANGUAGE_CPP]) && has_word(text, span_of("std"));
    for (LanguageId id = is_cpp ? LANGUAGE_CPP : LANGUAGE_C; id < LANGUAGE_COUNT; id++) {
        if (languages_have(languages, &LANGUAGES[id]) && is_program_in(&LANGUAGES[id], text)) {
            return LANGUAGES[id].smallest_name;
        }
    }
    return "text.txt";
}

static void add_text_entry(Student *student, Span html) {
    Buffer text = {0};
    html_add_text(&text, html);
    student_add_file(student, span_of(name_for_text(student->languages, buffer_span(&text))),
                     buffer_span(&text));
    buffer_free(&text);
}

/* The bundle stands at the handin's file. */
static void take_file(Student *student, const Handin *handin, Bundle *bundle, Buffer *bytes) {
    if (student->refusal != NULL || handin->file.size == 0 || student_leaves_out(student, handin->file)) {
        return;
    }
    const Span stored_name = handin->site_name.size > 0 ? handin->site_name : handin->file;
    Buffer why = {0};
    if (!bundle_read(bundle, MAX_SUBMISSION_BYTES - student->bytes, bytes, &why)) {
        student->refusal = memory_printf("a file of the download cannot be read: %s", buffer_string(&why));
        student->is_unlucky = true;
    } else if (!upload_add_file(&student->upload, student->folder, stored_name, handin->file,
                                buffer_span(bytes))) {
        student->refusal = memory_printf("a file cannot be saved: %s", strerror(errno));
        student->is_unlucky = true;
    } else if (handin->is_text_entry) {
        add_text_entry(student, buffer_span(bytes));
    } else {
        student_add_file(student, handin->file, buffer_span(bytes));
    }
    buffer_free(&why);
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const Handin *)a)->path, ((const Handin *)b)->path);
}

/* Copies each listed file into its student's folder. */
static bool take_files(const DownloadListing *listing, Download *download, Buffer *why) {
    if (listing->count == 0) {
        return true;
    }
    Handin *sorted = memory_copy(listing->handins, listing->count * sizeof *sorted);
    qsort(sorted, listing->count, sizeof *sorted, by_path);
    for (size_t i = 1; i < listing->count && why->size == 0; i++) {
        if (sorted[i].file.size > 0 && by_path(&sorted[i - 1], &sorted[i]) == 0) {
            buffer_printf(why, "it has two files named %s", sorted[i].path);
        }
    }
    Bundle *bundle = why->size == 0 ? bundle_open(listing->path, listing->view, why) : NULL;
    if (bundle != NULL) {
        Buffer bytes = {0};
        for (Span name; bundle_next(bundle, &name, why);) {
            const Handin key = {.path = memory_string(name)};
            const Handin *handin = bsearch(&key, sorted, listing->count, sizeof key, by_path);
            if (handin != NULL) {
                take_file(&download->students[handin->student], handin, bundle, &bytes);
            }
            free(key.path);
        }
        bundle_close(bundle);
        buffer_free(&bytes);
    }
    free(sorted);
    return why->size == 0;
}

static void undo_canvas_renaming(const Student *student, const Handin *handins, size_t count,
                                 const DownloadClues *clues) {
    if (count > 0 && handins->attachment > 0 && student->refusal == NULL) {
        canvas_restore_names(student->folder, handins, count, clues->mentions);
    }
}

/* How many handins from `first` on have its id. */
static size_t count_with_one_id(const DownloadListing *listing, size_t first) {
    size_t end = first;
    while (end < listing->count && span_equal(listing->handins[end].id, listing->handins[first].id)) {
        end++;
    }
    return end - first;
}

/* For a regrade, the path itself may be one student's file, archive or folder. */
static bool is_named_for_a_student(const char *path, const DownloadClues *clues) {
    char *real = realpath(path, NULL);
    const Span name = span_of(real != NULL ? strrchr(real, '/') + 1 : "");
    Span rest = name;
    const Span stem = span_cut(&rest, '.');
    const bool is_known = clues->site == SITE_NONE && clues->is_student(clues->context, stem);
    const bool is_sites =
        site_name_parse(SITE_MOODLE, name, &(Handin){0}) || site_name_parse(clues->site, name, &(Handin){0});
    free(real);
    return is_known || is_sites || language_of(path) != NULL;
}

/* Whether it has a student's own file at its top, and no student who was graded before. */
static bool holds_one_students_work(const DownloadListing *listing, const DownloadClues *clues) {
    bool has_own_file = false;
    for (size_t i = 0; i < listing->count && clues->site == SITE_NONE; i++) {
        Span rest = span_of(listing->handins[i].path);
        Span top = span_cut(&rest, '/');
        if (clues->is_student(clues->context, top) ||
            clues->is_student(clues->context, span_cut(&top, '.'))) {
            return false;
        }
        has_own_file |= layout_is_students_own_file(listing->handins[i].path, clues);
    }
    return has_own_file;
}

static bool list_class(DownloadListing *listing, const DownloadClues *clues, Buffer *why) {
    if (!is_named_for_a_student(listing->path, clues)) {
        if (!list_names(listing, why)) {
            return false;
        }
        if (!holds_one_students_work(listing, clues)) {
            return true;
        }
        listing_free(listing);
    }
    listing->view = BUNDLE_WHOLE;
    return list_names(listing, why);
}

static bool add_students(DownloadListing *listing, const DownloadClues *clues, Download *download,
                         Buffer *why) {
    struct stat status;
    const bool is_folder = stat(listing->path, &status) == 0 && S_ISDIR(status.st_mode);
    if (listing->count > 0 &&
        !layout_decide(listing->handins, listing->count, clues, is_folder, download, why)) {
        return false;
    }
    for (size_t first = 0, count; first < listing->count; first += count) {
        Handin *handins = listing->handins + first;
        count = count_with_one_id(listing, first);
        if (handins->id.size == 0) {
            continue;
        }
        if (download->count == MAX_STUDENTS) {
            buffer_printf(why, "it has more than %d students", MAX_STUDENTS);
            return false;
        }
        add_student(download, handins->name, handins->id, handins, count, clues);
    }
    if (download->count == 0) {
        buffer_text(why, "it has no files");
    }
    return download->count > 0;
}

bool download_read(const char *path, const DownloadClues *clues, Download *download, Buffer *why) {
    DownloadListing listing = {.path = path, .view = BUNDLE_CONTENTS};
    const bool is_read = list_class(&listing, clues, why) && add_students(&listing, clues, download, why) &&
                         take_files(&listing, download, why);
    for (size_t first = 0, count; is_read && first < listing.count; first += count) {
        const Handin *handins = listing.handins + first;
        count = count_with_one_id(&listing, first);
        undo_canvas_renaming(&download->students[handins->student], handins, count, clues);
    }
    listing_free(&listing);
    return is_read;
}

/* Blackboard's names have the assignment's title before the id. */
static bool is_named_for(const Handin *handin, Site site, Span id) {
    if (site == SITE_BLACKBOARD && handin->id.size > id.size) {
        return span_equal(span_after(handin->id, handin->id.size - id.size), id);
    }
    return span_equal(handin->id, id);
}

/* Parses the names that the site has made for the student with `site_id`, and takes the others as they are.
 */
static void name_ones_files(DownloadListing *listing, Site site, Span site_id) {
    for (size_t i = 0; i < listing->count; i++) {
        Handin *handin = &listing->handins[i];
        const Span name = span_of(handin->path);
        if (!site_name_parse(site, name, handin) || !is_named_for(handin, site, site_id)) {
            *handin = (Handin){handin->path, .file = path_is_folders(name) ? span_of("") : name};
        }
    }
}

static bool take_ones_files(DownloadListing *listing, const char *id, const DownloadClues *clues,
                            Download *download, Buffer *why) {
    add_student(download, span_of(id), span_of(id), listing->handins, listing->count, clues);
    if (!take_files(listing, download, why)) {
        return false;
    }
    undo_canvas_renaming(&download->students[download->count - 1], listing->handins, listing->count, clues);
    return true;
}

bool download_add_student(const char *path, BundleView view, const char *id, const DownloadClues *clues,
                          Download *download, Buffer *why) {
    DownloadListing listing = {.path = path, .view = view};
    bool is_read = list_names(&listing, why);
    if (is_read) {
        name_ones_files(&listing, clues->site, span_of(id));
        is_read = take_ones_files(&listing, id, clues, download, why);
    }
    listing_free(&listing);
    return is_read;
}

/* The site that has named every file for one student, whose id it sets; or SITE_NONE. */
static Site site_of_all(const DownloadListing *listing, Span *id) {
    static const Site SITES[] = {SITE_MOODLE, SITE_BLACKBOARD, SITE_CANVAS};
    for (size_t site = 0; site < LENGTH_OF(SITES); site++) {
        size_t named = 0;
        for (Handin handin = {0}; named < listing->count; named++) {
            if (!site_name_parse(SITES[site], span_of(listing->handins[named].path), &handin) ||
                (named > 0 && !span_equal(handin.id, *id))) {
                break;
            }
            *id = handin.id;
        }
        if (named == listing->count) {
            return SITES[site];
        }
    }
    return SITE_NONE;
}

bool download_add_alone(const char *path, const DownloadClues *clues, Download *download, Buffer *why) {
    DownloadListing listing = {.path = path, .view = BUNDLE_UNOPENED};
    bool is_read = list_names(&listing, why);
    if (is_read) {
        Span site_id = {0};
        const Site site = site_of_all(&listing, &site_id);
        name_ones_files(&listing, site, site_id);
        is_read = take_ones_files(&listing, path, clues, download, why);
    }
    listing_free(&listing);
    return is_read;
}

void student_free(Student *student) {
    free(student->name);
    free(student->id);
    free(student->return_name);
    free(student->folder);
    free(student->refusal);
    free(student->damage);
    upload_free(&student->upload);
}

void download_free(Download *download) {
    for (size_t i = 0; i < download->count; i++) {
        student_free(&download->students[i]);
    }
    free(download->students);
    free(download->title);
    *download = (Download){0};
}
