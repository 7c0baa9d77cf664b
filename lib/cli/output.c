#include "huger/cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/base/signals.h"
#include "huger/base/system.h"

/* For the signal handler. */
static const char *volatile current_draft;

static void remove_draft(void) {
    unlink(current_draft);
}

static mode_t usual_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Beside the file, as a rename cannot cross file systems. */
static int open_draft(Output *output, const char *path, mode_t mode) {
    char *real = realpath(path, NULL);
    output->path = real != NULL ? real : memory_printf("%s", path);
    const char *slash = strrchr(output->path, '/');
    char *draft =
        memory_printf("%.*s.huger-XXXXXX", slash == NULL ? 0 : (int)(slash + 1 - output->path), output->path);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const int fd = mkostemp(draft, O_CLOEXEC);
    const int error = errno;
    if (fd >= 0) {
        current_draft = output->draft = draft;
        signals_undo_on_death(UNDO_OUTPUT, remove_draft);
        fchmod(fd, mode);
    } else {
        free(draft);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = error;
    return fd;
}

static int open_path(Output *output, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT && *path != '\0' ? open_draft(output, path, usual_mode()) : -1;
    }
    /* Names such as /dev/stdout stand for a descriptor, even where that is a regular file. */
    const Span name = span_of(path);
    if (!S_ISREG(status.st_mode) || span_starts(name, "/dev/std") || span_starts(name, "/dev/fd/") ||
        span_starts(name, "/proc/")) {
        return file_open_special(path);
    }
    return access(path, W_OK) == 0 ? open_draft(output, path, status.st_mode & 0777) : -1;
}

bool output_open(Output *output, const char *path) {
    const int fd = path == NULL || strcmp(path, "-") == 0 ? STDOUT_FILENO : open_path(output, path);
    if (fd < 0) {
        return false;
    }
    struct stat status;
    output->sink.fd = fd;
    output->is_terminal = isatty(fd);
    output->is_pipe = fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode);
    if (output->is_pipe) {
        system_widen_pipe(fd);
    }
    return true;
}

int output_close(Output *output, bool keep) {
    Sink *sink = &output->sink;
    sink_flush(sink);
    int error = sink->error;
    if (sink->fd >= 0 && close(sink->fd) != 0 && error == 0 && errno != EBADF) {
        error = errno;
    }
    if (output->draft != NULL) {
        if (keep && error == 0 && rename(output->draft, output->path) != 0) {
            error = errno;
        }
        if (!keep || error != 0) {
            remove_draft();
        }
        signals_undo_on_death(UNDO_OUTPUT, NULL);
    }
    buffer_free(&sink->buffer);
    free(output->draft);
    free(output->path);
    *output = (Output){.sink.fd = -1};
    return error;
}

int output_write_file(const char *path, Span bytes) {
    Output output = {0};
    if (!output_open(&output, path)) {
        return errno;
    }
    output.sink.error = file_write_all(output.sink.fd, bytes) ? 0 : errno;
    return output_close(&output, true);
}
