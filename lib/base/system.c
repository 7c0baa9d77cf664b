#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "huger/base/system.h"

/* Defining HUGER_POSIX tests the other half on Linux. */
#if defined(__linux__) && !defined(HUGER_POSIX)
#define ON_LINUX 1
#include <sys/personality.h>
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

enum { PROC_BYTES = 8192, PROC_PATH_BYTES = 320 };

/* The start of a file under /proc, as a string. */
static bool read_proc(const char *path, char text[PROC_BYTES]) {
    const int fd = ON_LINUX ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    const ssize_t size = fd < 0 ? -1 : read(fd, text, PROC_BYTES - 1);
    text[size > 0 ? size : 0] = '\0';
    if (fd >= 0) {
        close(fd);
    }
    return size >= 0;
}

static uint64_t number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    return found == NULL ? 0 : strtoull(found + strlen(label), NULL, 10);
}

double system_core_share(void) {
    /* "0.20 0.18 0.12 3/80 1120": three are running or waiting to, with this one. */
    char text[PROC_BYTES];
    const char *count = read_proc("/proc/loadavg", text) ? strchr(text, '/') : NULL;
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

size_t system_splice(int fd, const struct iovec *pieces, size_t count) {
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

bool system_sync(int fd) {
#if ON_LINUX
    return syncfs(fd) == 0 || errno == ENOSYS || errno == EINVAL;
#else
    sync();
    return fd >= 0;
#endif
}

/* Sharing pages out among their users is exact, but slow. */
static uint64_t own_kilobytes(long process, bool shares) {
    char path[PROC_PATH_BYTES];
    char text[PROC_BYTES];
    snprintf(path, sizeof path, "/proc/%ld/smaps_rollup", process);
    if (shares && read_proc(path, text) && strstr(text, "Pss_Anon:") != NULL) {
        return number_after(text, "Pss_Anon:") + number_after(text, "Pss_Shmem:") +
               number_after(text, "SwapPss:");
    }
    snprintf(path, sizeof path, "/proc/%ld/status", process);
    read_proc(path, text);
    return number_after(text, "\nRssAnon:") + number_after(text, "\nRssShmem:") +
           number_after(text, "\nVmSwap:");
}

static uint64_t descendants_kilobytes(long process, bool shares, size_t depth_left) {
    char path[PROC_PATH_BYTES];
    char text[PROC_BYTES];
    snprintf(path, sizeof path, "/proc/%ld/task", process);
    DIR *threads = ON_LINUX && depth_left > 0 ? opendir(path) : NULL;
    uint64_t sum = 0;
    for (const struct dirent *thread; threads != NULL && (thread = readdir(threads)) != NULL;) {
        snprintf(path, sizeof path, "/proc/%ld/task/%s/children", process, thread->d_name);
        read_proc(path, text);
        char *rest = text;
        for (long child; (child = strtol(rest, &rest, 10)) > 0;) {
            sum += own_kilobytes(child, shares) + descendants_kilobytes(child, shares, depth_left - 1);
        }
    }
    if (threads != NULL) {
        closedir(threads);
    }
    return sum;
}

uint64_t system_descendants_memory(pid_t process, uint64_t enough) {
    enum { DEEPEST = 100 };
    const uint64_t rough = descendants_kilobytes(process, false, DEEPEST) << 10;
    return rough <= enough ? rough : descendants_kilobytes(process, true, DEEPEST) << 10;
}

uint64_t system_memory_kills(void) {
    char text[PROC_BYTES];
    read_proc("/proc/vmstat", text);
    return number_after(text, "\noom_kill ");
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

bool system_kill_children(void) {
    char text[PROC_BYTES];
    const bool listed = read_proc("/proc/thread-self/children", text);
    char *rest = text;
    for (long child; (child = strtol(rest, &rest, 10)) > 0 && *rest == ' ';) {
        kill((pid_t)child, SIGKILL);
    }
    return listed;
}

void system_follow_parent(int signal_number) {
#if ON_LINUX
    prctl(PR_SET_PDEATHSIG, signal_number, 0, 0, 0);
#endif
    (void)signal_number;
}

void system_fix_addresses(void) {
#if ON_LINUX
    personality(ADDR_NO_RANDOMIZE);
#endif
}

bool system_become(uid_t user) {
#if ON_LINUX
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
#endif
    return setgroups(0, NULL) == 0 && setgid(user) == 0 && setuid(user) == 0;
}
