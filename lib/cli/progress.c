#include "huger/cli/progress.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

#include "huger/base/clock.h"
#include "huger/base/files.h"
#include "huger/render/terminal/terminal.h"

enum { PATIENCE_MS = 700, REDRAW_MS = 200, LOG_MS = 2000 };

/* A pipe that drains more slowly than this may well end at the terminal, in a pager or an animation. */
enum { BRISK_BYTES_PER_MS = 16 * 1024 };

static void add_amount(Buffer *out, uint64_t amount, Unit unit) {
    static const char *const PREFIXES[] = {"k", "M", "G", "T", "P", "E"};
    double scaled = (double)amount / 1000;
    size_t prefix = 0;
    for (; scaled >= 1000; prefix++) {
        scaled /= 1000;
    }
    if (amount < 10000) {
        buffer_printf(out, "%" PRIu64 "%s", amount, unit == UNIT_BYTES ? " B" : "");
    } else {
        buffer_printf(out, "%.1f %s%s", scaled, PREFIXES[prefix], unit == UNIT_BYTES ? "B" : "");
    }
}

static void add_duration(Buffer *out, double seconds) {
    static const struct {
        double seconds;
        const char *name;
    } SPANS[] = {{1, "s"}, {60, "min"}, {3600, "h"}, {86400, "days"}, {31557600, "years"}};
    size_t span = 0;
    while (span + 1 < LENGTH_OF(SPANS) && seconds >= 2 * SPANS[span + 1].seconds) {
        span++;
    }
    buffer_printf(out, "%.0f %s", seconds / SPANS[span].seconds, SPANS[span].name);
}

static void show(Progress *progress, int64_t now) {
    static const char *const UNITS[] = {" moves", "", " files", " students"};
    const bool redrawn = isatty(STDERR_FILENO);
    const Count total = progress->total;
    Buffer line = {0};
    buffer_printf(&line, "%s%s: ", redrawn ? "\r" : "", progress->label);
    add_amount(&line, progress->done, progress->unit);
    if (total.known && total.value >= progress->done && progress->done > 0) {
        const double share = (double)progress->done / (double)total.value;
        buffer_text(&line, " of ");
        add_amount(&line, total.value, progress->unit);
        buffer_printf(&line, "%s, %d%%, ", UNITS[progress->unit], (int)(100 * share));
        add_duration(&line, (double)(now - progress->started_ms) / 1000 * (1 - share) / share);
        buffer_text(&line, " left");
    } else {
        buffer_text(&line, UNITS[progress->unit]);
    }
    if (redrawn) {
        line.size = span_head(buffer_span(&line), terminal_extent(STDERR_FILENO).columns).size;
    }
    buffer_text(&line, redrawn ? "\x1b[K\r" : "\n");
    file_write_all(STDERR_FILENO, buffer_span(&line));
    buffer_free(&line);
    progress->showing = redrawn;
    progress->due_ms = now + (redrawn ? REDRAW_MS : LOG_MS);
}

/* Of the tools in a pipeline, the first to lock the terminal shows progress. The lock lasts until exit. */
static bool claim_terminal(Progress *progress) {
    if (!progress->has_terminal) {
        const char *name = ttyname(STDERR_FILENO);
        const int fd = name == NULL ? -1 : open(name, O_WRONLY | O_NOCTTY | O_CLOEXEC);
        progress->has_terminal = fd < 0 || flock(fd, LOCK_EX | LOCK_NB) == 0;
        if (!progress->has_terminal) {
            close(fd);
        }
    }
    return progress->has_terminal;
}

static bool is_welcome(Progress *progress, int64_t elapsed_ms) {
    const Output *output = progress->output;
    const bool may_be_drawn =
        output->is_terminal ||
        (output->is_pipe && output->sink.written / BRISK_BYTES_PER_MS < (uint64_t)elapsed_ms);
    return isatty(STDERR_FILENO) && !(progress->streams && may_be_drawn) && claim_terminal(progress);
}

void progress_update(Progress *progress, uint64_t done, Count total, Unit unit) {
    if (progress->choice == PROGRESS_NEVER) {
        return;
    }
    const int64_t now = clock_ms();
    const bool first = progress->started_ms == 0;
    if (first || done < progress->done || unit != progress->unit) {
        progress->started_ms = now;
    }
    progress->due_ms =
        first ? now + (progress->choice == PROGRESS_ALWAYS ? REDRAW_MS : PATIENCE_MS) : progress->due_ms;
    progress->done = done;
    progress->total = total;
    progress->unit = unit;
    if (now >= progress->due_ms) {
        progress->due_ms = now + REDRAW_MS;
        if (progress->choice == PROGRESS_ALWAYS || is_welcome(progress, now - progress->started_ms)) {
            show(progress, now);
        }
    }
}

void progress_clear(Progress *progress) {
    if (progress->showing) {
        file_write_all(STDERR_FILENO, span_of("\r\x1b[K"));
    }
    progress->showing = false;
}

void progress_end(Progress *progress) {
    if (progress->choice == PROGRESS_ALWAYS && progress->started_ms != 0) {
        show(progress, clock_ms());
    }
    progress_clear(progress);
}
