/* Preloaded: from the process's FAULT_AT-th change to a file system on, the disk is full. With FAULT_KILLS
 * the process dies at that change instead, and with FAULT_STOPS it waits there for SIGCONT. */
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
    const char *text = getenv("FAULT_AT");
    const long at = text != NULL ? strtol(text, NULL, 10) : 0;
    const long change = ++changes;
    if (at == 0 || change < at) {
        return false;
    }
    if (getenv("FAULT_STOPS") != NULL) {
        if (change == at) {
            raise(SIGSTOP);
        }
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

int rename(const char *old, const char *new) {
    return is_full() ? -1 : renameat(AT_FDCWD, old, AT_FDCWD, new);
}
