#include "huger/base/files.h"

#include "huger/base/clock.h"
#include "huger/base/memory.h"
#include "huger/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int close_with_error(int fd, int error) {
    close(fd);
    errno = error;
    return -1;
}

static int make_blocking(int fd) {
    fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) & ~O_NONBLOCK);
    return fd;
}

static bool fifo_has_writer(int fd) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, FIFO_PATIENCE_MS) != 0 ||
           system_fifo_has_writer(fd);
}

int file_open_input(const char *path) {
    if (strcmp(path, "-") == 0) {
        return STDIN_FILENO;
    }
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        return fd;
    }
    if (S_ISDIR(status.st_mode)) {
        return close_with_error(fd, EISDIR);
    }
    if (S_ISFIFO(status.st_mode) && !fifo_has_writer(fd)) {
        return close_with_error(fd, ENXIO);
    }
    return make_blocking(fd);
}

void file_close_input(int fd) {
    if (fd > STDIN_FILENO) {
        close(fd);
    }
}

int file_open_special(const char *path) {
    const int64_t deadline = clock_ms() + FIFO_PATIENCE_MS;
    for (;;) {
        const int fd = open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
        if (fd >= 0) {
            return make_blocking(fd);
        }
        if (errno != ENXIO || clock_ms() >= deadline) {
            return -1;
        }
        poll(NULL, 0, 10);
    }
}

int file_open_scratch(void) {
    const char *folder = getenv("TMPDIR");
    char *path = memory_printf("%s/huger-XXXXXX", folder != NULL && *folder != '\0' ? folder : "/tmp");
    const int fd = mkostemp(path, O_CLOEXEC);
    if (fd >= 0) {
        unlink(path);
    }
    free(path);
    return fd;
}

bool file_read_small(const char *path, size_t most, Buffer *bytes) {
    enum { CHUNK_BYTES = 64 * 1024 };
    const int fd = file_open_input(path);
    ssize_t size = fd < 0 ? -1 : 1;
    while (size > 0 && bytes->size <= most) {
        size = read(fd, buffer_reserve(bytes, CHUNK_BYTES), CHUNK_BYTES);
        bytes->size += size > 0 ? (size_t)size : 0;
    }
    const int error = size > 0 ? EFBIG : errno;
    file_close_input(fd);
    errno = error;
    return size == 0;
}

bool file_is_same(const char *a, const char *b) {
    struct stat x;
    struct stat y;
    return stat(a, &x) == 0 && stat(b, &y) == 0 && S_ISREG(x.st_mode) && x.st_dev == y.st_dev &&
           x.st_ino == y.st_ino;
}

bool file_write_all(int fd, Span bytes) {
    while (bytes.size > 0) {
        const ssize_t done = write(fd, bytes.data, bytes.size);
        if (done >= 0) {
            bytes = span_after(bytes, (size_t)done);
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool file_replace(const char *path, Span bytes, mode_t mode) {
    unlink(path);
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return fd >= 0 && (file_write_all(fd, bytes) ? close(fd) : close_with_error(fd, errno)) == 0;
}

const char *file_error_text(int error) {
    return error == ENXIO ? "No program has the other end of this FIFO or device open" : strerror(error);
}
