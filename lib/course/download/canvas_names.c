#include "canvas_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/expression.h"
#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/course/download/download.h"
#include "huger/course/download/recoding.h"
#include "huger/sandbox/language.h"

typedef struct {
    char *path;
    char *bare; /* the name without what Canvas may have added */
    Span stem;  /* with that */
    uint64_t attachment;
    bool is_bare;
    const Language *language;
    SourceOutline outline;
    bool is_dropped;
} CanvasFile;

/* Otherwise they are parts, as part-1.cpp and part-2.cpp are. */
static bool are_versions(const CanvasFile *a, const CanvasFile *b) {
    const bool tells_nothing =
        a->outline.starts || a->outline.defines.size == 0 || b->outline.defines.size == 0;
    return outlines_clash(&a->outline, &b->outline) ||
           ((a->is_bare || b->is_bare) && a->outline.starts == b->outline.starts && tells_nothing);
}

static CanvasFile upload_of(const char *folder, const Handin *handin, Buffer *mentions) {
    CanvasFile upload = {memory_printf("%s/%.*s", folder, (int)handin->file.size, handin->file.data),
                         .attachment = handin->attachment};
    Span rest = handin->file;
    FoundLine parts;
    upload.is_bare =
        !expression_next("^(.+)(-[0-9]{1,3}|-[0-9a-f]{8}-[0-9a-f-]{27})(\\.[^-]*)?$", &rest, &parts);
    upload.stem = upload.is_bare ? handin->file : span_between(handin->file.data, span_end(parts.groups[1]));
    upload.bare = upload.is_bare ? memory_string(handin->file)
                                 : memory_printf("%.*s%.*s", (int)parts.groups[0].size, parts.groups[0].data,
                                                 (int)parts.groups[2].size, parts.groups[2].data);
    upload.language = language_of(upload.bare);
    Buffer text = {0};
    if (upload.language != NULL || path_matches(upload.bare, HEADER_PATTERNS "\nmakefile\nCMakeLists.txt")) {
        read_saved_text(upload.path, MAX_SUBMISSION_BYTES, &text);
    }
    if (upload.language != NULL) {
        upload.language->outline(span_of(upload.bare), buffer_span(&text), &upload.outline);
    }
    buffer_add(mentions, buffer_span(&text));
    buffer_char(mentions, '\n');
    buffer_free(&text);
    return upload;
}

void canvas_restore_names(const char *folder, const Handin *handins, size_t count, Span mentions) {
    CanvasFile *uploads = memory_zeroed(count, sizeof *uploads);
    CanvasFile *const end = uploads + count;
    Buffer text = {0};
    buffer_add(&text, mentions);
    for (size_t i = 0; i < count; i++) {
        uploads[i] = upload_of(folder, &handins[i], &text);
    }
    for (size_t i = 0; i < count; i++) {
        if (!uploads[i].is_bare && has_word(buffer_span(&text), uploads[i].stem)) {
            free(uploads[i].bare);
            uploads[i].bare = memory_string(handins[i].file);
            uploads[i].is_bare = true;
        }
    }
    for (CanvasFile *upload = uploads; upload < end; upload++) {
        for (const CanvasFile *other = uploads; other < end && !upload->is_dropped; other++) {
            upload->is_dropped = other->attachment > upload->attachment &&
                                 strcmp(other->bare, upload->bare) == 0 && are_versions(upload, other);
        }
        if (upload->is_dropped) {
            unlink(upload->path);
        }
    }
    for (CanvasFile *upload = uploads; upload < end; upload++) {
        bool takes_name = !upload->is_dropped && !upload->is_bare;
        for (const CanvasFile *other = uploads; other < end && takes_name; other++) {
            takes_name = other == upload || other->is_dropped || strcmp(other->bare, upload->bare) != 0 ||
                         (!other->is_bare && other->attachment < upload->attachment &&
                          has_word(buffer_span(&text), span_of(upload->bare)));
        }
        if (takes_name) {
            char *path = memory_printf("%s/%s", folder, upload->bare);
            rename(upload->path, path);
            free(path);
        }
    }
    for (CanvasFile *upload = uploads; upload < end; upload++) {
        free(upload->path);
        free(upload->bare);
        source_outline_free(&upload->outline);
    }
    buffer_free(&text);
    free(uploads);
}
