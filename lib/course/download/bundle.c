#include "huger/course/download/bundle.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/site_names.h"

enum { BLOCK_BYTES = 64 * 1024 };

struct Bundle {
    struct archive *archive;
    size_t top; /* bytes of each path that lead to the bundle */
    Buffer path;
};

static bool refuse(Bundle *bundle, Buffer *why) {
    const char *text = archive_error_string(bundle->archive);
    buffer_text(why, text != NULL ? text : "it is damaged");
    return false;
}

Bundle *bundle_open(const char *path, BundleView view, Buffer *why) {
    struct stat status;
    char *real = stat(path, &status) == 0 ? realpath(path, NULL) : NULL;
    if (real == NULL) {
        buffer_text(why, strerror(errno));
        return NULL;
    }
    Bundle *bundle = memory_zeroed(1, sizeof *bundle);
    int result = ARCHIVE_OK;
    if (view == BUNDLE_CONTENTS && !S_ISDIR(status.st_mode)) {
        struct archive *archive = bundle->archive = memory_checked(archive_read_new());
        archive_read_support_format_zip(archive);
        archive_read_support_format_tar(archive);
        archive_read_support_format_7zip(archive);
        archive_read_support_filter_gzip(archive);
        archive_read_support_filter_bzip2(archive);
        archive_read_support_filter_xz(archive);
        result = archive_read_open_filename(archive, real, BLOCK_BYTES);
    } else {
        bundle->archive = memory_checked(archive_read_disk_new());
        bundle->top = S_ISDIR(status.st_mode) && view != BUNDLE_WHOLE ? strlen(real)
                                                                      : (size_t)(strrchr(real, '/') - real);
        archive_read_disk_set_behavior(bundle->archive, ARCHIVE_READDISK_NO_XATTR | ARCHIVE_READDISK_NO_ACL |
                                                            ARCHIVE_READDISK_NO_FFLAGS);
        result = archive_read_disk_open(bundle->archive, real);
    }
    free(real);
    if (result != ARCHIVE_OK) {
        refuse(bundle, why);
        bundle_close(bundle);
        return NULL;
    }
    return bundle;
}

void bundle_add_plain_name(Buffer *out, Span name) {
    while (name.size > 0) {
        const char *start = name.data;
        unicode_take(&name);
        const bool is_plain = unicode_is_plain(span_between(start, name.data));
        for (; start < name.data; start++) {
            buffer_printf(out, is_plain ? "%c" : "%%%02X", (uint8_t)*start);
        }
    }
}

/* Moodle writes a dot for the missing half of a student's only name, so its folder for them looks hidden. */
static bool is_litter(Span path) {
    for (Span part; span_next_field(&path, "/", &part);) {
        const bool is_moodles = span_find(part, MOODLE_MARK) != NULL && !span_starts(part, "._");
        if (!is_moodles && path_is_litter(part)) {
            return true;
        }
    }
    return false;
}

bool bundle_next(Bundle *bundle, Span *path, Buffer *why) {
    for (struct archive_entry *entry;;) {
        const int result = archive_read_next_header(bundle->archive, &entry);
        if (result == ARCHIVE_EOF || result < ARCHIVE_WARN) {
            return result != ARCHIVE_EOF && refuse(bundle, why);
        }
        const char *name = archive_entry_pathname(entry);
        if (name == NULL) {
            buffer_text(why, "the name of a file in it cannot be decoded; unpack it, and give the folder");
            return false;
        }
        const bool is_folder = archive_entry_filetype(entry) == AE_IFDIR;
        Span rest = span_after(span_of(name), bundle->top);
        bundle->path.size = 0;
        for (Span part; span_next_field(&rest, "/\\", &part);) {
            if (!span_is(part, ".") && !span_is(part, "..")) {
                bundle_add_plain_name(&bundle->path, part);
                buffer_char(&bundle->path, '/');
            }
        }
        *path = span_head(buffer_span(&bundle->path), bundle->path.size - !is_folder);
        if (is_folder && bundle->top > 0 && !is_litter(*path)) {
            archive_read_disk_descend(bundle->archive);
        }
        if (path->size > 0 && !is_litter(*path) && (is_folder || archive_entry_filetype(entry) == AE_IFREG)) {
            return true;
        }
    }
}

bool bundle_read(Bundle *bundle, size_t most, Buffer *bytes, Buffer *why) {
    la_ssize_t size = 1;
    for (bytes->size = 0; size > 0 && bytes->size <= most; bytes->size += size > 0 ? (size_t)size : 0) {
        size = archive_read_data(bundle->archive, buffer_reserve(bytes, BLOCK_BYTES), BLOCK_BYTES);
    }
    return size >= 0 || refuse(bundle, why);
}

void bundle_close(Bundle *bundle) {
    archive_read_free(bundle->archive);
    buffer_free(&bundle->path);
    free(bundle);
}

bool path_is_archive(Span path) {
    static const char *const ENDINGS[] = {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".7z"};
    bool found = false;
    for (size_t i = 0; i < LENGTH_OF(ENDINGS); i++) {
        found |= path.size > strlen(ENDINGS[i]) &&
                 span_is(span_after(path, path.size - strlen(ENDINGS[i])), ENDINGS[i]);
    }
    return found;
}

static la_ssize_t add_bytes(struct archive *packer, void *out, const void *bytes, size_t size) {
    (void)packer;
    buffer_add(out, (Span){bytes, size});
    return (la_ssize_t)size;
}

Packer *packer_new(Buffer *out, const char *ending) {
    Packer *packer = memory_checked(archive_write_new());
    archive_write_set_format_filter_by_ext_def(packer, ending, ".zip");
    archive_write_set_bytes_in_last_block(packer, 1);
    archive_write_open(packer, out, NULL, add_bytes, NULL);
    return packer;
}

void packer_add(Packer *packer, const char *name, Span bytes) {
    struct archive_entry *entry = memory_checked(archive_entry_new());
    archive_entry_copy_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)bytes.size);
    archive_entry_set_mtime(entry, time(NULL), 0);
    archive_write_header(packer, entry);
    archive_write_data(packer, bytes.data, bytes.size);
    archive_entry_free(entry);
}

void packer_close(Packer *packer) {
    archive_write_free(packer);
}
