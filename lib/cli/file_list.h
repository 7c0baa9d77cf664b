/* The files that operands stand for. */
#ifndef HUGER_CLI_FILE_LIST_H
#define HUGER_CLI_FILE_LIST_H

#include "huger/cli/cli.h"

typedef struct {
    char **paths;
    size_t count;
} FileList;

/* A folder stands for its regular files, recursively and sorted, hidden ones and the tool's own output aside.
 * No operand stands for "-". Complains of a folder that is empty or cannot be listed. */
FileList file_list_of(Cli *cli);
void file_list_free(FileList *list);

#endif
