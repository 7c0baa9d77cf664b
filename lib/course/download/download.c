#include "huger/course/download/download.h"

#include <stdlib.h>

#include "canvas_names.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/course/download/bundle.h"
#include "huger/course/download/html_text.h"
#include "huger/course/download/unpack.h"

enum { MOST_NAMES = 2000000 };

typedef struct {
    Handin *handins;
    size_t count;
} DownloadListing;

static int by_path(const void *a, const void *b) {
    return strcmp(((const Handin *)a)->path, ((const Handin *)b)->path);
}

static bool list_names(const char *path, BundleView view, DownloadListing *listing, Buffer *why) {
    Bundle *bundle = bundle_open(path, view, why);
    for (Span name; bundle != NULL && listing->count <= MOST_NAMES && bundle_next(bundle, &name, why);) {
        listing->handins = memory_grow(listing->handins, listing->count, sizeof *listing->handins);
        listing->handins[listing->count++] = (Handin){.path = memory_string(name)};
    }
    if (bundle != NULL) {
        bundle_close(bundle);
    }
    if (why->size == 0 && listing->count > MOST_NAMES) {
        buffer_printf(why, "it has more than %d files", MOST_NAMES);
    }
    return why->size == 0;
}

/* Canvas hands feedback over under the name of the upload that it answers, so it must be of that kind. */
static char *return_name_for(Site site, const Handin *handins, size_t count) {
    static const char *const KINDS[][2] = {
        {"*.c\n*.cc\n*.cxx\n*.?pp\n*.c++\n*.h\n*.java\n*.py\n*.txt\n*.md\n*.out\n*.log\n*.trace", "txt"},
        {"*.html\n*.htm", "html"},
        {"*.zip", "zip"},
        {"*.tar", "tar"},
        {"*.tgz\n*.tar.gz", "tgz"},
        {"*.7z", "7z"}};
    if (site == SITE_MOODLE) {
        return memory_printf("%.*sfile/feedback.html", (int)handins->return_address.size,
                             handins->return_address.data);
    }
    for (size_t kind = 0; kind < LENGTH_OF(KINDS); kind++) {
        const Handin *latest = NULL;
        for (const Handin *handin = handins; handin < handins + count; handin++) {
            latest = handin->attachment > (latest != NULL ? latest->attachment : 0) &&
                             path_matches(handin->path, KINDS[kind][0])
                         ? handin
                         : latest;
        }
        if (latest != NULL) {
            return memory_printf("%.*sfeedback.%s", (int)latest->return_address.size,
                                 latest->return_address.data, KINDS[kind][1]);
        }
    }
    return NULL;
}

/* Only the last attempt counts, and a text entry only where no file came with it. */
static void add_student(Download *download, Handin *handins, size_t count, const DownloadClues *clues,
                        const char *work) {
    download->students = memory_grow(download->students, download->count, sizeof *download->students);
    Student *student = &download->students[download->count++];
    *student = (Student){memory_string(handins->name),
                         memory_string(handins->id),
                         false,
                         return_name_for(download->site, handins, count),
                         memory_printf("%s/%zu", work, download->count),
                         .language = clues->language};
    mkdir(student->folder, S_IRWXU);
    bool has_file = false;
    for (Handin *handin = handins; handin < handins + count; handin++) {
        handin->student = download->count - 1;
        handin->file.size = span_equal(handin->attempt, handins[count - 1].attempt) ? handin->file.size : 0;
        has_file |= handin->file.size > 0 && !handin->is_text_entry;
        student->late |= handin->late;
    }
    for (Handin *handin = handins; has_file && handin < handins + count; handin++) {
        handin->file.size = handin->is_text_entry ? 0 : handin->file.size;
    }
}

static size_t group_size(const DownloadListing *listing, size_t first) {
    size_t end = first;
    while (end < listing->count && span_equal(listing->handins[end].id, listing->handins[first].id)) {
        end++;
    }
    return end - first;
}

static const char *name_for_text(const Language *language, Span text) {
    SourceOutline outline = {0};
    if (language != NULL) {
        language->outline(span_of(""), text, &outline);
    }
    const bool is_program =
        language != NULL && outline.starts && (outline.defines.size > 0 || !language->has_no_main);
    source_outline_free(&outline);
    return is_program ? language->smallest_name : "text.txt";
}

static void take_file(Student *student, Span name, bool is_text_entry, Bundle *bundle, Buffer *bytes) {
    Buffer why = {0};
    if (student->refusal != NULL || name.size == 0 || span_end(name)[-1] == '/') {
        return;
    }
    if (!bundle_read(bundle, MAX_SUBMISSION_BYTES - student->bytes, bytes, &why)) {
        student->refusal = memory_printf("a file of the download cannot be read: %s", buffer_string(&why));
        student->is_unlucky = true;
    } else if (is_text_entry) {
        html_add_text(&why, buffer_span(bytes));
        student_add_file(student, span_of(name_for_text(student->language, buffer_span(&why))),
                         buffer_span(&why));
    } else {
        student_add_file(student, name, buffer_span(bytes));
    }
    buffer_free(&why);
}

/* With no listing, all is the first student's. */
static void take_files(const char *path, BundleView view, const DownloadListing *listing, Download *download,
                       Buffer *why) {
    Handin *sorted = listing != NULL ? memory_copy(listing->handins, listing->count * sizeof *sorted) : NULL;
    if (listing != NULL) {
        qsort(sorted, listing->count, sizeof *sorted, by_path);
    }
    for (size_t i = 1; listing != NULL && i < listing->count && why->size == 0; i++) {
        if (sorted[i].file.size > 0 && by_path(&sorted[i - 1], &sorted[i]) == 0) {
            buffer_printf(why, "it has two files named %s", sorted[i].path);
        }
    }
    Bundle *bundle = why->size == 0 ? bundle_open(path, view, why) : NULL;
    Buffer bytes = {0};
    for (Span name; bundle != NULL && bundle_next(bundle, &name, why);) {
        Handin key = {memory_string(name), .file = name};
        const Handin *handin =
            listing != NULL ? bsearch(&key, sorted, listing->count, sizeof key, by_path) : &key;
        if (handin != NULL) {
            take_file(&download->students[handin->student], handin->file, handin->is_text_entry, bundle,
                      &bytes);
        }
        free(key.path);
    }
    if (bundle != NULL) {
        bundle_close(bundle);
    }
    buffer_free(&bytes);
    free(sorted);
}

static void listing_free(DownloadListing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->handins[i].path);
    }
    free(listing->handins);
    *listing = (DownloadListing){0};
}

/* For a regrade, the path itself may be one student's file, archive or folder. */
static bool is_one_students(const char *path, const DownloadListing *listing, const DownloadClues *clues) {
    char *real = realpath(path, NULL);
    const Span name = span_of(real != NULL ? strrchr(real, '/') + 1 : "");
    const Span stem = span_cut(&(Span){name.data, name.size}, '.');
    bool is_one = language_of(path) != NULL || layout_parse(SITE_MOODLE, name, &(Handin){0}) ||
                  (clues->site == SITE_NONE ? clues->is_student(clues->context, stem)
                                            : layout_parse(clues->site, name, &(Handin){0}));
    for (size_t i = 0; i < listing->count && !is_one && clues->site == SITE_NONE; i++) {
        is_one = strchr(listing->handins[i].path, '/') == NULL &&
                 clues->is_work(clues->context, span_of(listing->handins[i].path));
    }
    free(real);
    return is_one;
}

static void read_class(const char *path, const DownloadClues *clues, const char *work, Download *download,
                       Buffer *why) {
    struct stat status;
    const bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    DownloadListing listing = {0};
    BundleView view = BUNDLE_CONTENTS;
    if (is_one_students(path, &listing, clues) ||
        (list_names(path, view, &listing, why) && is_one_students(path, &listing, clues))) {
        listing_free(&listing);
        list_names(path, view = BUNDLE_WHOLE, &listing, why);
    }
    if (why->size == 0 && listing.count > 0 &&
        layout_decide(listing.handins, listing.count, clues, is_folder, download, why)) {
        for (size_t first = 0, size; first < listing.count && download->count <= MAX_STUDENTS;
             first += size) {
            size = group_size(&listing, first);
            if (listing.handins[first].id.size > 0) {
                add_student(download, listing.handins + first, size, clues, work);
            }
        }
    }
    if (why->size == 0 && (download->count == 0 || download->count > MAX_STUDENTS)) {
        buffer_printf(why, download->count == 0 ? "it has no files" : "it has more than %d students",
                      MAX_STUDENTS);
    }
    if (why->size == 0) {
        take_files(path, view, &listing, download, why);
    }
    for (size_t first = 0, size; why->size == 0 && download->site == SITE_CANVAS && first < listing.count;
         first += size) {
        const Student *student = &download->students[listing.handins[first].student];
        size = group_size(&listing, first);
        if (listing.handins[first].id.size > 0 && student->refusal == NULL) {
            canvas_restore_names(student->folder, listing.handins + first, size, clues->mentions);
        }
    }
    listing_free(&listing);
}

bool download_read(const char *path, const DownloadClues *clues, const char *work, Download *download,
                   Buffer *why) {
    *download = (Download){.site = SITE_NONE};
    if (clues->is_one_student) {
        add_student(download, &(Handin){.name = span_of(path), .id = span_of(path)}, 1, clues, work);
        take_files(path, BUNDLE_UNOPENED, NULL, download, why);
    } else {
        read_class(path, clues, work, download, why);
    }
    return why->size == 0;
}

void download_free(Download *download) {
    for (size_t i = 0; i < download->count; i++) {
        Student *student = &download->students[i];
        free(student->name);
        free(student->id);
        free(student->return_name);
        free(student->folder);
        free(student->refusal);
        free(student->damage);
    }
    free(download->students);
    free(download->title);
}
