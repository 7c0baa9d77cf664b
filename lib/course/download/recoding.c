#include "huger/course/download/recoding.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <utf8proc.h>

#include "huger/base/expression.h"
#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/download.h"
#include "huger/input/source.h"
#include "huger/sandbox/language.h"

enum { DECLARATION_BYTES = 200 };

typedef struct {
    const char *folder;
    int error;
} Recoding;

/* Text that is not UTF-8 is nearly always Windows-1252, which is how Excel saves plain CSV. The C library
 * could convert it, but not in a static build. */
static void add_as_windows_1252(Buffer *out, Span text) {
    enum { FIRST_ROW = 0x80, FIRST_LATIN_1 = 0xa0, LONGEST_UTF8 = 4 };
    static const int32_t BEFORE_LATIN_1[] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                             0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                             0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                             0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    while (text.size > 0) {
        const uint8_t byte = (uint8_t)*text.data;
        int32_t character = unicode_take(&text);
        if (character == NOT_UTF8) {
            character = byte < FIRST_LATIN_1 ? BEFORE_LATIN_1[byte - FIRST_ROW] : byte;
        }
        out->size += (size_t)utf8proc_encode_char(character, (uint8_t *)buffer_reserve(out, LONGEST_UTF8));
    }
}

bool read_saved_text(const char *path, size_t most, Buffer *text) {
    Buffer bytes = {0};
    Buffer decoded = {0};
    const bool whole = file_read_small(path, most, &bytes);
    const int error = errno;
    Source *source = source_new((SourceHooks){0});
    source_open_memory(source, buffer_span(&bytes));
    for (Span piece; whole && (piece = source_peek(source, 1)).size > 0; source_consume(source, piece.size)) {
        buffer_add(&decoded, piece);
    }
    add_as_windows_1252(text, buffer_span(&decoded));
    source_free(source);
    buffer_free(&bytes);
    buffer_free(&decoded);
    errno = error;
    return whole;
}

/* An instructor or a browser may have renamed a Java file. */
static void give_due_name(int folder, const char *name, const Language *language, Span text) {
    SourceOutline outline = {0};
    language->outline(span_of(name), text, &outline);
    char *due =
        memory_printf("%s%s", buffer_string(&outline.due_name), strrchr(language->smallest_name, '.'));
    if (outline.due_name.size > 0 && faccessat(folder, due, F_OK, 0) != 0) {
        renameat(folder, name, folder, due);
    }
    source_outline_free(&outline);
    free(due);
}

static bool recode(void *context, const char *path, int parent, const char *name, const struct stat *status) {
    Recoding *recoding = context;
    const Language *language = language_of(name);
    if (!S_ISREG(status->st_mode) || (language == NULL && !path_matches(name, HEADER_PATTERNS))) {
        return true;
    }
    char *place = memory_printf("%s/%s", recoding->folder, path);
    Buffer bytes = {0};
    Buffer text = {0};
    file_read_small(place, MAX_SUBMISSION_BYTES, &bytes);
    const Span saved = buffer_span(&bytes);
    if (span_starts(saved, "\xff\xfe") || span_starts(saved, "\xfe\xff") ||
        span_starts(saved, "\xef\xbb\xbf")) {
        read_saved_text(place, MAX_SUBMISSION_BYTES, &text);
    } else if (language != NULL && language->needs_utf8 &&
               !expression_is_in("^#.*coding[:=]", span_head(saved, DECLARATION_BYTES))) {
        add_as_windows_1252(&text, saved);
    }
    if (text.size > 0 && !span_equal(saved, buffer_span(&text)) &&
        !folder_put(recoding->folder, span_of(path), buffer_span(&text), S_IRWXU)) {
        recoding->error = errno;
    }
    if (language != NULL) {
        give_due_name(parent, name, language, text.size > 0 ? buffer_span(&text) : saved);
    }
    buffer_free(&bytes);
    buffer_free(&text);
    free(place);
    return recoding->error == 0;
}

bool recode_sources(const char *folder) {
    Recoding recoding = {folder, 0};
    folder_walk(folder, recode, &recoding);
    errno = recoding.error;
    return errno == 0;
}
