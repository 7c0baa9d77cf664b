/* Preloaded: from the process's FAULT_AT-th change to a file system on, the disk is full, or with FAULT_KILLS
 * the process dies there. With NO_EXCHANGE, the file system cannot exchange two names. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_full(void) {
    static _Atomic long changes;
    const char *at = getenv("FAULT_AT");
    if (at == NULL || ++changes < strtol(at, NULL, 10)) {
        return false;
    }
    if (getenv("FAULT_KILLS") != NULL) {
        raise(SIGKILL);
    }
    errno = ENOSPC;
    return true;
}

ssize_t write(int fd, const void *buf, size_t n) {
    return fd > STDERR_FILENO && is_full() ? -1 : syscall(SYS_write, fd, buf, n);
}

int mkdir(const char *path, mode_t mode) {
    return access(path, F_OK) != 0 && is_full() ? -1 : (int)syscall(SYS_mkdirat, AT_FDCWD, path, mode);
}

int linkat(int fromfd, const char *from, int tofd, const char *to, int flags) {
    return is_full() ? -1 : (int)syscall(SYS_linkat, fromfd, from, tofd, to, flags);
}

int renameat2(int oldfd, const char *old, int newfd, const char *new, unsigned flags) {
    (void)is_full();
    errno = EINVAL;
    return getenv("NO_EXCHANGE") != NULL ? -1 : (int)syscall(SYS_renameat2, oldfd, old, newfd, new, flags);
}
