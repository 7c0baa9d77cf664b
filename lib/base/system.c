#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "huger/base/system.h"

/* Defining HUGER_POSIX tests the other half on Linux. */
#if defined(__linux__) && !defined(HUGER_POSIX)
#define ON_LINUX 1
#include <sys/prctl.h>
#include <sys/syscall.h>
#else
#define ON_LINUX 0
#endif

size_t system_cores(void) {
#if ON_LINUX
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return (size_t)CPU_COUNT(&cores);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

double system_core_share(void) {
    /* "0.20 0.18 0.12 3/80 1120": three are running or waiting to, with this one. */
    char text[128] = "";
    const int fd = ON_LINUX ? open("/proc/loadavg", O_RDONLY | O_CLOEXEC) : -1;
    const char *count = fd >= 0 && read(fd, text, sizeof text - 1) > 0 ? strchr(text, '/') : NULL;
    if (fd >= 0) {
        close(fd);
    }
    while (count != NULL && count > text && count[-1] != ' ') {
        count--;
    }
    const double others = count != NULL ? strtod(count, NULL) - 1 : 0;
    const double cores = (double)system_cores();
    return others > cores ? cores / others : 1;
}

void system_widen_pipe(int fd) {
#if ON_LINUX
    fcntl(fd, F_SETPIPE_SZ, 1 << 20); /* the most that an ordinary user is granted by default */
#endif
    (void)fd;
}

size_t system_lend(int fd, const struct iovec *pieces, size_t count) {
#if ON_LINUX
    const ssize_t sent = vmsplice(fd, pieces, count, 0);
    return sent > 0 ? (size_t)sent : 0;
#else
    (void)fd, (void)pieces, (void)count;
    return 0;
#endif
}

bool system_pipe(int ends[2]) {
#if ON_LINUX
    return pipe2(ends, O_CLOEXEC) == 0;
#else
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#endif
}

bool system_fifo_has_writer(int fd) {
    bool found = true;
#if ON_LINUX
    /* tee takes nothing out, and tells a silent writer (EAGAIN) from none at all (0). */
    int scratch[2];
    if (system_pipe(scratch)) {
        found = tee(fd, scratch[1], 1, SPLICE_F_NONBLOCK) != 0;
        close(scratch[0]);
        close(scratch[1]);
    }
#endif
    (void)fd;
    return found;
}

bool system_claim_number(int fd, uid_t number) {
    const struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = number, .l_len = 1};
#if ON_LINUX
    return fcntl(fd, F_OFD_SETLK, &lock) == 0;
#else
    return fcntl(fd, F_SETLK, &lock) == 0;
#endif
}

void system_close_from(int first) {
#if ON_LINUX && defined(SYS_close_range)
    if (syscall(SYS_close_range, first, ~0U, 0) == 0) {
        return;
    }
#endif
    for (long fd = first, most = sysconf(_SC_OPEN_MAX); fd < most && fd < 65536; fd++) {
        close((int)fd);
    }
}

void system_adopt_orphans(void) {
#if ON_LINUX
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
#endif
}

bool system_become(uid_t user) {
#if ON_LINUX
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
#endif
    return setgroups(0, NULL) == 0 && setgid(user) == 0 && setuid(user) == 0;
}
