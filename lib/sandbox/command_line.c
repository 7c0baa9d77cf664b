#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command_line.h"
#include "huger/base/memory.h"

/* Runtimes reserve far more than they use, so addresses get a looser limit than data. */
enum { SPARE_ADDRESS_MB = 4096, MOST_OPEN_FILES = 256, STACK_BYTES = 8 << 20 };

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

static void add_system_folders(Words *words, const Sandbox *sandbox) {
    static const char *const SHOWN[] = {
        "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
    for (size_t i = 0; i < LENGTH_OF(SHOWN); i++) {
        char target[PATH_MAX] = "";
        if (readlink(SHOWN[i], target, sizeof target - 1) > 0) {
            ADD(words, "--symlink", target, SHOWN[i]);
            continue;
        }
        ADD(words, "--ro-bind-try", SHOWN[i], SHOWN[i]);
        for (const char *const *path = sandbox->hidden; *path != NULL; path++) {
            struct stat status;
            if (strncmp(*path, SHOWN[i], strlen(SHOWN[i])) != 0 || (*path)[strlen(SHOWN[i])] != '/' ||
                stat(*path, &status) != 0) {
                continue;
            }
            if (S_ISDIR(status.st_mode)) {
                ADD(words, "--size", "4096", "--tmpfs", *path);
            } else {
                ADD(words, "--ro-bind", "/dev/null", *path);
            }
        }
    }
}

char **command_line_new(const Sandbox *sandbox, const Command *command) {
    Words words = {0};
    ADD(&words, "/usr/bin/env");
    if (sandbox->kind == SANDBOX_BWRAP) {
        ADD(&words, "bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--hostname", "sandbox",
            "--size");
        add(&words, memory_printf("%d", MAX_FILE_SPACE));
        ADD(&words, "--tmpfs", "/tmp", "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--bind",
            command->folder, "/submission", "--chdir", "/submission");
        add_system_folders(&words, sandbox);
        ADD(&words, "--remount-ro", "/");
    }
    /* Set within the sandbox, where the processes that are counted are the student's alone. */
    ADD(&words, "prlimit", "--core=0");
    add(&words, memory_printf("--cpu=%u:%u", command->seconds, command->seconds + 1));
    add(&words, memory_printf("--data=%llu", (unsigned long long)command->memory_mb << 20));
    add(&words,
        memory_printf("--as=%llu", ((unsigned long long)command->memory_mb + SPARE_ADDRESS_MB) << 20));
    add(&words, memory_printf("--fsize=%d", MAX_FILE_SPACE));
    add(&words, memory_printf("--nofile=%d", MOST_OPEN_FILES));
    add(&words, memory_printf("--stack=%d", STACK_BYTES));
    if (sandbox->kind != SANDBOX_NONE) {
        add(&words, memory_printf("--nproc=%d", MAX_PROCESSES));
    }
    ADD(&words, "sh", "-c", "echo >&3 && exec sh -c \"$0\" sh \"$@\" 3>&-", command->script);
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
