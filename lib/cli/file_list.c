#include "file_list.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "huger/base/memory.h"

typedef struct {
    Cli *cli;
    FileList list;
    struct stat output;
} FolderWalk;

static void add_path(FileList *list, char *path) {
    list->paths = memory_grow(list->paths, list->count, sizeof *list->paths);
    list->paths[list->count++] = path;
}

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Links are not followed: one could point a student's folder at another's work, or at the answers. */
static void add_folder(FolderWalk *walk, const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_shown, by_bytes);
    if (count < 0) {
        add_path(&walk->list, memory_printf("%s", folder)); /* it will not open either, and so gets its row */
    }
    for (int i = 0; i < count; i++) {
        char *path =
            memory_printf("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", entries[i]->d_name);
        struct stat status = {.st_mode = S_IFREG};
        lstat(path, &status);
        if (S_ISDIR(status.st_mode)) {
            add_folder(walk, path);
        } else if (!S_ISREG(status.st_mode)) {
            cli_complain(walk->cli, EXIT_FINE, "%s is passed over, as it is not a regular file", path);
        } else if (status.st_ino == 0 || status.st_ino != walk->output.st_ino ||
                   status.st_dev != walk->output.st_dev) {
            add_path(&walk->list, path);
            path = NULL;
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
}

FileList file_list_of(Cli *cli) {
    FolderWalk walk = {.cli = cli};
    if (cli->output_path == NULL || stat(cli->output_path, &walk.output) != 0) {
        fstat(cli->output.sink.fd, &walk.output);
    }
    for (size_t i = 0; i < cli->operand_count; i++) {
        const char *operand = cli->operands[i];
        const size_t before = walk.list.count;
        struct stat status;
        if (strcmp(operand, "-") != 0 && stat(operand, &status) == 0 && S_ISDIR(status.st_mode)) {
            add_folder(&walk, operand);
        } else {
            add_path(&walk.list, memory_printf("%s", operand));
        }
        if (walk.list.count == before) {
            cli_complain(cli, EXIT_TROUBLE, "the folder %s has no files to check", operand);
        }
    }
    if (cli->operand_count == 0) {
        add_path(&walk.list, memory_printf("-"));
    }
    return walk.list;
}

void file_list_free(FileList *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->paths[i]);
    }
    free(list->paths);
}
