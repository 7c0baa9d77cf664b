#include "huger/sandbox/sources.h"

#include <stdlib.h>

#include "huger/base/expression.h"
#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"

enum { MOST_READ_BYTES = 4 << 20 };

static const char TEST_NAME[] =
    "(^|[^A-Za-z])(unit)?(test|TEST)(s|S|er|ing)?([^a-z]|$)|Test(s|er)?([^a-z]|$)";
static const char TEST_LIBRARY[] =
    "^ *(import|from|# *include).*(unittest|pytest|junit|gtest|catch|doctest\\.h|CUnit)";
static const char READS_SIZE[] =
    "scanf|cin *>>|\\(cin|stdin([^ ]| [^=])|getchar|input *\\(|System\\.in|argv\\[1|args\\[0";

typedef struct {
    Sources sources;
    const char *patterns;
    Span provided;
    const char *folder;
    SourceFile headers; /* all as one */
} SourceSearch;

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

static void read_outline(SourceFile *file, const char *folder, const Language *language) {
    char *path = memory_printf("%s/%s", folder, file->path);
    Buffer bytes = {0};
    file_read_small(path, MOST_READ_BYTES, &bytes);
    const Span text = buffer_span(&bytes);
    language->outline(span_of(base_name(path)), text, &file->outline);
    file->hash = span_hash(0, text);
    const bool is_marked =
        expression_is_in(TEST_NAME, span_of(file->path)) || expression_is_in(TEST_LIBRARY, text);
    file->may_be_test =
        (is_marked || span_find(text, "assert") != NULL) && !expression_is_in(READS_SIZE, text);
    file->is_test = file->may_be_test && is_marked;
    buffer_free(&bytes);
    free(path);
}

static bool note_source(void *context, const char *path, int parent, const char *name,
                        const struct stat *status) {
    (void)parent;
    SourceSearch *search = context;
    Sources *sources = &search->sources;
    bool is_provided = false;
    bool is_copy = false; /* of a provided file, in another folder */
    for (Span rest = search->provided; rest.size > 0;) {
        char *provided = memory_string(span_cut(&rest, '\n'));
        is_provided |= strcmp(provided, path) == 0;
        is_copy |= sources->is_declared && strcmp(base_name(provided), name) == 0;
        free(provided);
    }
    if (S_ISREG(status->st_mode) && path_matches(name, HEADER_PATTERNS)) {
        search->headers.path = (char *)path;
        read_outline(&search->headers, search->folder, &LANGUAGES[LANGUAGE_C]);
    }
    if (S_ISREG(status->st_mode) && (is_provided || !is_copy) &&
        (*search->patterns == '\0' || (path_matches(path, search->patterns) &&
                                       (language_of(path) == NULL || !path_is_generated(span_of(path)))))) {
        sources->files = memory_grow(sources->files, sources->count, sizeof *sources->files);
        sources->files[sources->count++] =
            (SourceFile){memory_printf("./%s", path), .is_provided = is_provided};
    }
    return true;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const SourceFile *)a)->path, ((const SourceFile *)b)->path);
}

typedef enum { SIGN_STARTS, SIGN_NO_TEST, SIGN_UNUSED, SIGN_PROVIDED, SIGN_NO_ASSERTS, SIGN_FIRST } Sign;

static bool has_sign(const SourceFile *file, Sign sign) {
    switch (sign) {
    case SIGN_STARTS:
        return file->outline.starts;
    case SIGN_NO_TEST:
        return !file->is_test;
    case SIGN_UNUSED:
        return !file->is_used;
    case SIGN_PROVIDED:
        return file->is_provided;
    default:
        return sign == SIGN_FIRST || !file->may_be_test;
    }
}

/* Keeps the candidates that have the sign. False, keeping all, where none has. */
static bool prefer(Sources *sources, Sign sign) {
    size_t count = 0;
    for (size_t i = 0; i < sources->count; i++) {
        count += sources->files[i].is_entry && has_sign(&sources->files[i], sign);
    }
    size_t left = count = sign == SIGN_FIRST ? 1 : count;
    for (SourceFile *file = sources->files; count > 0 && file < sources->files + sources->count; file++) {
        file->is_entry = file->is_entry && left > 0 && has_sign(file, sign);
        left -= file->is_entry;
    }
    sources->entry_count = count > 0 ? count : sources->entry_count;
    return count > 0;
}

static void choose_entry(Sources *sources) {
    SourceFile *const end = sources->files + sources->count;
    for (SourceFile *file = sources->files; file < end; file++) {
        for (const SourceFile *user = sources->files; user < end && !file->is_used; user++) {
            file->is_used = user != file && !user->may_be_test &&
                            has_word(buffer_span(&user->outline.uses), buffer_span(&file->outline.name));
        }
    }
    const bool any_starts = prefer(sources, SIGN_STARTS);
    prefer(sources, SIGN_NO_TEST);
    if (sources->language->has_no_main) {
        prefer(sources, SIGN_UNUSED);
    }
    prefer(sources, SIGN_PROVIDED);
    prefer(sources, SIGN_UNUSED);
    prefer(sources, SIGN_NO_ASSERTS);
    bool differ = false;
    const SourceFile *last = NULL;
    for (const SourceFile *file = sources->files; file < end; last = file->is_entry ? file : last, file++) {
        differ |= file->is_entry && last != NULL && last->hash != file->hash;
    }
    if (!any_starts || !differ || !sources->is_declared) {
        prefer(sources, SIGN_FIRST);
    }
}

Sources sources_find(const char *folder, const char *patterns, const Language *language, Span provided) {
    SourceSearch search = {{language, language != NULL, .count = 0}, patterns, provided, folder, {0}};
    Sources *sources = &search.sources;
    folder_walk(folder, note_source, &search);
    if (sources->count == 0) {
        source_outline_free(&search.headers.outline);
        return *sources;
    }
    qsort(sources->files, sources->count, sizeof *sources->files, by_path);
    for (size_t i = 0; i < sources->count && sources->language == NULL; i++) {
        sources->language = language_of(sources->files[i].path);
    }
    for (SourceFile *file = sources->files; file < sources->files + sources->count; file++) {
        file->is_entry = true;
        if (sources->language != NULL && (sources->is_declared || language_of(file->path) != NULL)) {
            read_outline(file, folder, sources->language);
            file->is_used =
                has_word(buffer_span(&search.headers.outline.uses), buffer_span(&file->outline.name));
        }
    }
    source_outline_free(&search.headers.outline);
    sources->entry_count = sources->count;
    if (sources->language != NULL) {
        choose_entry(sources);
    } else {
        prefer(sources, SIGN_FIRST);
    }
    return *sources;
}

void sources_free(Sources *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        SourceFile *file = &sources->files[i];
        free(file->path);
        source_outline_free(&file->outline);
    }
    free(sources->files);
}

/* Of two files that define the same, the one with the longer name is the backup. */
static bool is_backup(const Sources *sources, const SourceFile *file) {
    bool found = false;
    for (const SourceFile *other = sources->files; other < sources->files + sources->count && !found;
         other++) {
        found = !other->outline.starts && strlen(other->path) < strlen(file->path) &&
                outlines_clash(&file->outline, &other->outline);
    }
    return found;
}

char **sources_list(const Sources *sources, const SourceFile *entry, BuildChoice choice, size_t *count) {
    char **paths = memory_zeroed(sources->count + 1, sizeof *paths);
    *count = 0;
    paths[(*count)++] = entry->path;
    for (const SourceFile *file = sources->files; file < sources->files + sources->count; file++) {
        const bool clashes =
            sources->is_declared && sources->language->links && (file->outline.starts || file->is_used);
        const bool is_spare = file->outline.starts
                                  ? !file->is_used
                                  : file->is_test || (choice == BUILD_NO_TESTS && is_backup(sources, file));
        if (file != entry && (!sources->is_declared ||
                              (!clashes && choice != BUILD_ENTRY && (choice == BUILD_ALL || !is_spare)))) {
            paths[(*count)++] = file->path;
        }
    }
    return paths;
}
