#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command_line.h"
#include "huger/base/memory.h"

/* Java's heap leaves room for the rest of its machine. */
enum { MOST_OPEN_FILES = 256, STACK_BYTES = 8 << 20, JAVA_HEAP_PERCENT = 70 };

/* C++ streams that are cut loose from stdio have a buffer that stdbuf cannot reach, so that call is undone.
 */
static const char UNBUFFERED_START[] =
    "echo 'int _ZNSt8ios_base15sync_with_stdioEb(void) { return 1; }' |"
    " cc -shared -fPIC -xc -o \"$TMPDIR/.sync.so\" - 2>/dev/null && export LD_PRELOAD=\"$TMPDIR/.sync.so\";"
    " echo >&3 && PYTHONUNBUFFERED=1 exec stdbuf -o0 sh -c \"$0\" sh \"$@\" 3>&-";

typedef struct {
    char **items;
    size_t count;
} Words;

static void add(Words *words, char *word) {
    words->items = memory_grow(words->items, words->count, sizeof word);
    words->items[words->count++] = word;
}

static void add_all(Words *words, const char *const *list) {
    for (; *list != NULL; list++) {
        add(words, memory_printf("%s", *list));
    }
}

#define ADD(words, ...) add_all(words, (const char *const[]){__VA_ARGS__, NULL})

/* Shows a file or folder, but for whatever in it is to be hidden. */
static void show(Words *words, const Sandbox *sandbox, const char *shown) {
    ADD(words, "--ro-bind-try", shown, shown);
    for (const char *const *path = sandbox->hidden; *path != NULL; path++) {
        struct stat status;
        const bool is_inside = strncmp(*path, shown, strlen(shown)) == 0 && (*path)[strlen(shown)] == '/';
        if (!is_inside || stat(*path, &status) != 0) {
            continue;
        }
        if (S_ISDIR(status.st_mode)) {
            ADD(words, "--tmpfs", *path, "--remount-ro", *path);
        } else {
            ADD(words, "--ro-bind", "/dev/null", *path);
        }
    }
}

static void add_system_folders(Words *words, const Sandbox *sandbox) {
    static const char *const SHOWN[] = {
        "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
    for (size_t i = 0; i < LENGTH_OF(SHOWN); i++) {
        char target[PATH_MAX] = "";
        if (readlink(SHOWN[i], target, sizeof target - 1) > 0) {
            ADD(words, "--symlink", target, SHOWN[i]);
        } else {
            show(words, sandbox, SHOWN[i]);
        }
    }
    for (size_t i = 0; i < sandbox->toolchain->count; i++) {
        for (char *const *path = sandbox->toolchain->tools[i].shown; *path != NULL; path++) {
            show(words, sandbox, *path);
        }
    }
}

/* Debian's Java keeps these in /etc, beside passwords for its remote management. */
static void add_java_settings(Words *words) {
    static const char *const PATTERNS[] = {"/etc/java*/",
                                           "/etc/java*/security/",
                                           "/etc/java*/*.cfg",
                                           "/etc/java*/logging.properties",
                                           "/etc/java*/security/java.security",
                                           "/etc/java*/security/*policy"};
    for (size_t i = 0; i < LENGTH_OF(PATTERNS); i++) {
        glob_t found = {0};
        glob(PATTERNS[i], 0, NULL, &found);
        for (size_t k = 0; k < found.gl_pathc; k++) {
            const bool is_folder = strrchr(PATTERNS[i], '/')[1] == '\0';
            ADD(words, is_folder ? "--dir" : "--ro-bind-try", found.gl_pathv[k],
                is_folder ? NULL : found.gl_pathv[k]);
        }
        globfree(&found);
    }
}

/* Only options that bubblewrap 0.6.1 has. */
static void add_bubblewrap(Words *words, const Sandbox *sandbox, const char *folder, const char *temporary) {
    const char *path = getenv("PATH");
    ADD(words, "/usr/bin/env");
    add(words, memory_printf("PATH=%s", path != NULL ? path : SYSTEM_PATH));
    ADD(words, "bwrap", "--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts",
        "--unshare-cgroup-try", "--die-with-parent", "--new-session", "--hostname", "sandbox", "--bind",
        temporary, "/tmp", "--proc", "/proc", "--dev", "/dev", "--bind", temporary, "/dev/shm",
        "--remount-ro", "/dev", "--bind", folder, "/submission", "--chdir", "/submission", "--dir", "/etc");
    add_java_settings(words);
    add_system_folders(words, sandbox);
    ADD(words, "--remount-ro", "/");
    if (sandbox->root_builds_it) {
        ADD(words, "/usr/bin/setpriv", "--clear-groups", "--no-new-privs", "--inh-caps=-all");
        add(words, memory_printf("--reuid=%u", sandbox->user));
        add(words, memory_printf("--regid=%u", sandbox->user));
    }
}

/* Java would size itself by the machine, and AddressSanitizer would end as if by choice. */
static void add_environment(Words *words, const Sandbox *sandbox, const Command *command,
                            const char *temporary) {
    ADD(words, "/usr/bin/env", "-i", "LANG=C.UTF-8",
        "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:verify_asan_link_order=0");
    add(words, toolchain_path_setting(sandbox->toolchain));
    add(words, memory_printf("HOME=%s", temporary));
    add(words, memory_printf("TMPDIR=%s", temporary));
    add(words,
        memory_printf("JAVA_TOOL_OPTIONS=-XX:ActiveProcessorCount=1 -XX:TieredStopAtLevel=1 -XX:-UsePerfData "
                      "-XX:MaxRAM=%um -XX:MaxRAMPercentage=%d",
                      command->memory_mb, JAVA_HEAP_PERCENT));
    if (command->main != NULL) {
        add(words, memory_printf("MAIN=%s", command->main));
    }
    if (command->driver_case > 0) {
        add(words, memory_printf("CASE=%u", command->driver_case));
    }
    if (command->size > 0) {
        add(words, memory_printf("N=%u", command->size));
    }
}

char **command_line_new(const Sandbox *sandbox, const Command *command, const char *temporary) {
    Words words = {0};
    if (sandbox->kind == SANDBOX_BWRAP) {
        add_bubblewrap(&words, sandbox, command->folder, temporary);
    }
    add_environment(&words, sandbox, command, sandbox->kind == SANDBOX_BWRAP ? "/tmp" : temporary);
    /* Set within the sandbox, where the processes that are counted are the student's alone. */
    ADD(&words, "prlimit", "--core=0");
    add(&words, memory_printf("--cpu=%u:%u", command->seconds, command->seconds + 1));
    add(&words, memory_printf("--fsize=%d", MAX_FILE_SPACE));
    add(&words, memory_printf("--nofile=%d", MOST_OPEN_FILES));
    add(&words, memory_printf("--stack=%d", STACK_BYTES));
    if (sandbox->kind != SANDBOX_NONE) {
        add(&words, memory_printf("--nproc=%d", MAX_PROCESSES));
    }
    ADD(&words, "sh", "-c",
        command->unbuffered ? UNBUFFERED_START : "echo >&3 && exec sh -c \"$0\" sh \"$@\" 3>&-",
        command->script);
    add_all(&words, (const char *const *)command->arguments);
    add(&words, NULL);
    return words.items;
}

void command_line_free(char **words) {
    for (char **word = words; *word != NULL; word++) {
        free(*word);
    }
    free(words);
}
