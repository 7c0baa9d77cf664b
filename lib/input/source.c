#include "huger/input/source.h"

#include "huger/base/files.h"
#include "huger/base/memory.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

enum {
    READ_BYTES = 128 * 1024,
    UNITS_BYTES = 16 * 1024,
    CAPACITY = SOURCE_WINDOW_BYTES + 2 * READ_BYTES,
    CACHE_LINE = 64,
    WATCHED_BYTES = 128,
    NO_FD = -1
};

/* What must start over when the input does. */
typedef struct {
    uint64_t bytes_read;
    bool sniffed;
    bool after_return;
    uint8_t curses_bytes; /* of CURSES_OPENING, that have just gone by */
    size_t watched;
    bool keeps_returns;
    bool ended;
    bool is_utf16;
    size_t unit_bytes;
    uint8_t high_byte; /* the index of a unit's */
} Decoding;

struct Source {
    SourceHooks hooks;
    int fd;
    Span memory;
    off_t file_start; /* negative where the input cannot seek */
    uint64_t file_size;
    int error;
    bool spool_failed;
    Decoding decoding;
    char units[UNITS_BYTES];

    char *text;
    size_t start;
    size_t end;
    uint64_t offset; /* of text[start] */

    int spool;
    uint64_t spool_start; /* offsets of the text that it holds */
    uint64_t spool_end;
};

Source *source_new(SourceHooks hooks) {
    Source *source = memory_zeroed(1, sizeof *source);
    source->hooks = hooks;
    source->hooks.read_size = hooks.read_size == 0 ? READ_BYTES : MIN(hooks.read_size, READ_BYTES);
    source->text = memory_zeroed(CAPACITY + SOURCE_SLACK, 1);
    source->spool = NO_FD;
    return source;
}

static void start_over(Source *source) {
    source->decoding = (Decoding){0};
    source->start = source->end = 0;
    source->offset = 0;
}

void source_open_memory(Source *source, Span text) {
    if (source->spool != NO_FD) {
        close(source->spool);
    }
    start_over(source);
    source->fd = source->spool = NO_FD;
    source->memory = text;
    source->file_start = 0;
    source->file_size = text.size;
    source->error = 0;
    source->spool_failed = false;
}

void source_open(Source *source, int fd) {
    source_open_memory(source, (Span){0});
    struct stat status;
    const bool regular = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    source->fd = fd;
    source->file_start = regular ? lseek(fd, 0, SEEK_CUR) : -1;
    source->file_size = regular ? (uint64_t)status.st_size : 0;
}

void source_free(Source *source) {
    source_open_memory(source, (Span){0});
    free(source->text);
    free(source);
}

static ssize_t read_descriptor(Source *source, char *into, size_t most) {
    const SourceHooks *hooks = &source->hooks;
    struct pollfd input = {.fd = source->fd, .events = POLLIN};
    if (source->file_start < 0 && hooks->before_waiting != NULL && poll(&input, 1, 0) == 0 &&
        !hooks->before_waiting(hooks->context)) {
        return 0;
    }
    for (;;) {
        const ssize_t size = read(source->fd, into, most);
        if (size >= 0 || (errno != EINTR && errno != EAGAIN)) {
            return size;
        }
        poll(&input, 1, -1);
    }
}

static size_t read_bytes(Source *source, char *into, size_t most) {
    Decoding *decoding = &source->decoding;
    most = MIN(most, source->hooks.read_size);
    size_t size = 0;
    if (source->fd == NO_FD) {
        size = span_head(span_after(source->memory, (size_t)decoding->bytes_read), most).size;
        if (size > 0) {
            memcpy(into, source->memory.data + decoding->bytes_read, size);
        }
    } else {
        const ssize_t result = read_descriptor(source, into, most);
        source->error = result < 0 ? errno : source->error;
        size = result < 0 ? 0 : (size_t)result;
    }
    decoding->bytes_read += size;
    decoding->ended = size == 0;
    if (source->hooks.after_reading != NULL) {
        source->hooks.after_reading(source->hooks.context, decoding->bytes_read, source->file_size);
    }
    return size;
}

/* Reads just enough to see a byte-order mark, and returns the bytes that turned out to be text. */
static size_t sniff(Source *source, char *into) {
    source->decoding.sniffed = true;
    size_t size = read_bytes(source, into, 3);
    while (size > 0 && size < 3 && (uint8_t)into[0] >= 0xef && !source->decoding.ended) {
        size += read_bytes(source, into + size, 3 - size);
    }
    const Span mark = {into, size};
    const bool little = span_starts(mark, "\xff\xfe");
    if (!little && !span_starts(mark, "\xfe\xff")) {
        return span_is(mark, "\xef\xbb\xbf") ? 0 : size;
    }
    source->decoding.is_utf16 = true;
    source->decoding.high_byte = little;
    source->decoding.unit_bytes = size - 2;
    memcpy(source->units, into + 2, size - 2);
    return 0;
}

static int32_t unit_at(const Source *source, size_t at) {
    const uint8_t high = source->decoding.high_byte;
    return (uint8_t)source->units[at + high] << 8 | (uint8_t)source->units[at + !high];
}

/* iconv has UTF-16 in a module, which a static program may not find. */
static size_t read_utf16(Source *source, char *into) {
    enum {
        HIGH_HALF = 0xd800,
        LOW_HALF = 0xdc00,
        HALF_BITS = 10,
        FIRST_PAIRED = 0x10000,
        REPLACEMENT = 0xfffd
    };
    Decoding *decoding = &source->decoding;
    const size_t end = decoding->unit_bytes + read_bytes(source, source->units + decoding->unit_bytes,
                                                         UNITS_BYTES - decoding->unit_bytes);
    size_t at = 0;
    size_t size = 0;
    for (; at + 2 <= end; at += 2) {
        int32_t code = unit_at(source, at);
        const bool opens_pair = code >> HALF_BITS == HIGH_HALF >> HALF_BITS;
        if (opens_pair && at + 4 > end && !decoding->ended) {
            break;
        }
        if (opens_pair && at + 4 <= end && unit_at(source, at + 2) >> HALF_BITS == LOW_HALF >> HALF_BITS) {
            code = FIRST_PAIRED + ((code - HIGH_HALF) << HALF_BITS) + unit_at(source, at += 2) - LOW_HALF;
        }
        size += (size_t)utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : REPLACEMENT,
                                             (uint8_t *)into + size);
    }
    decoding->unit_bytes = end - at;
    memmove(source->units, source->units + at, end - at);
    return size;
}

/* Curses opens by setting the scrolling region, and from then on a carriage return is no line end. */
static void watch_for_curses(Decoding *decoding, Span text) {
    static const char CURSES_OPENING[] = "\x1b[1;";
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.data[i];
        const bool opened = CURSES_OPENING[decoding->curses_bytes] == '\0';
        decoding->keeps_returns |= opened && c == 'r';
        decoding->curses_bytes = opened && is_digit(c) ? decoding->curses_bytes
                                 : !opened && c == CURSES_OPENING[decoding->curses_bytes]
                                     ? decoding->curses_bytes + 1
                                     : c == *CURSES_OPENING;
    }
}

static size_t unify_line_ends(Decoding *decoding, char *text, size_t size) {
    watch_for_curses(decoding, (Span){text, MIN(size, WATCHED_BYTES - decoding->watched)});
    decoding->watched = MIN(decoding->watched + size, WATCHED_BYTES);
    if (decoding->keeps_returns || (!decoding->after_return && memchr(text, '\r', size) == NULL)) {
        return size;
    }
    size_t kept = 0;
    bool after_return = decoding->after_return;
    for (size_t i = 0; i < size; i++) {
        const char c = text[i];
        text[kept] = (char)(c == '\r' ? '\n' : c);
        kept += !(after_return && text[kept] == '\n');
        after_return = c == '\r';
    }
    decoding->after_return = after_return;
    return kept;
}

static void fail(Source *source) {
    source->error = errno != 0 ? errno : EIO;
    source->decoding.ended = true;
}

static void add_to_spool(Source *source, Span text) {
    if (source->spool != NO_FD && !file_write_all(source->spool, text)) {
        source->spool_failed = true;
        fail(source);
    }
    source->spool_end += text.size;
}

/* A few bytes stay, so that the next read lands in a cache line just as it lies in the file: some processors
 * copy three times as fast then. */
static void drop_consumed(Source *source) {
    const uintptr_t landing = (uintptr_t)source->text + (source->end - source->start);
    const size_t kept = MIN((size_t)(source->decoding.bytes_read - landing) % CACHE_LINE, source->start);
    const size_t dropped = source->start - kept;
    memmove(source->text, source->text + dropped, source->end - dropped);
    source->start -= dropped;
    source->end -= dropped;
}

/* False at the end of the input. */
static bool fill(Source *source) {
    const uint64_t next = source->offset + (source->end - source->start);
    const bool from_spool = source->spool != NO_FD && next < source->spool_end && source->error == 0;
    if (source->decoding.ended && !from_spool) {
        return false;
    }
    drop_consumed(source);
    char *into = source->text + source->end;
    size_t size = 0;
    if (from_spool) {
        const ssize_t result = pread(source->spool, into, READ_BYTES, (off_t)(next - source->spool_start));
        if (result <= 0) {
            fail(source);
        }
        size = result < 0 ? 0 : (size_t)result;
    } else {
        if (!source->decoding.sniffed) {
            size = sniff(source, into);
        } else {
            size =
                source->decoding.is_utf16 ? read_utf16(source, into) : read_bytes(source, into, READ_BYTES);
        }
        size = unify_line_ends(&source->decoding, into, size);
        add_to_spool(source, (Span){into, size});
    }
    source->end += size;
    return true;
}

Span source_peek(Source *source, size_t wanted) {
    while (source->end - source->start < MIN(wanted, SOURCE_WINDOW_BYTES) && fill(source)) {
    }
    return (Span){source->text + source->start, source->end - source->start};
}

Span source_line(Source *source, size_t offset, size_t most) {
    for (size_t searched = 0;;) {
        const Span line = span_head(span_after(source_peek(source, offset + searched + 1), offset), most);
        const char *newline = memchr(line.data + searched, '\n', line.size - searched);
        if (newline != NULL) {
            return span_between(line.data, newline + 1);
        }
        if (line.size == searched || line.size == most) {
            return line;
        }
        searched = line.size;
    }
}

void source_consume(Source *source, size_t size) {
    source->start += size;
    source->offset += size;
}

uint64_t source_offset(const Source *source) {
    return source->offset;
}

void source_keep(Source *source) {
    if (source->file_start >= 0 || source->decoding.ended || source->spool != NO_FD) {
        return;
    }
    source->spool = file_open_scratch();
    if (source->spool == NO_FD) {
        source->spool_failed = true;
        fail(source);
    }
    source->spool_start = source->spool_end = source->offset;
    add_to_spool(source, source_peek(source, 0));
}

void source_seek(Source *source, uint64_t offset) {
    const uint64_t oldest = source->offset - source->start;
    if (offset >= oldest && offset <= oldest + source->end) {
        source->start = (size_t)(offset - oldest);
        source->offset = offset;
    } else if (source->spool != NO_FD) {
        source->start = source->end = 0;
        source->offset = offset;
    } else {
        /* Offsets count text, not bytes, so the way to one is from the start. */
        start_over(source);
        if (source->fd != NO_FD && lseek(source->fd, source->file_start, SEEK_SET) < 0) {
            fail(source);
        }
        while (source->offset < offset && source_peek(source, 1).size > 0) {
            source_consume(source, (size_t)MIN(source->end - source->start, offset - source->offset));
        }
    }
}

int source_error(const Source *source) {
    return source->error;
}

const char *source_failed_task(const Source *source) {
    return source->spool_failed ? "cannot keep a copy of it in a scratch file (see TMPDIR)"
                                : "cannot read it";
}

bool source_is_at_hand(const Source *source) {
    return source->file_start >= 0;
}
