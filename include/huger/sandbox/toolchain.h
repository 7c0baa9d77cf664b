/* The compilers and interpreters that commands get: those that the instructor's PATH finds, where that can
 * be. */
#ifndef HUGER_SANDBOX_TOOLCHAIN_H
#define HUGER_SANDBOX_TOOLCHAIN_H

#include "huger/base/buffer.h"

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

enum { MAX_TOOL_PLACES = 2 };

/* It owns its strings. */
typedef struct {
    char *name;
    char *wanted; /* the path that the instructor's PATH gives, where the system's does not; otherwise NULL */
    char *folder; /* that goes on the commands' PATH for it, or NULL */
    char *shown[MAX_TOOL_PLACES + 1]; /* the files or folders that a sandbox must show for it; ends in NULL */
    char *version;                    /* the first line of what it says of that, or NULL */
} BuildTool;

/* A zeroed one has just the system's tools. */
typedef struct {
    BuildTool *tools;
    size_t count;
} Toolchain;

/* Adds the tool of this name, and returns it; or NULL where it is there already. A folder that holds one of
 * the `secrets`, which end in NULL, is never shown for it. */
BuildTool *toolchain_add(Toolchain *toolchain, Span name, const char *const *secrets);
/* From now on, commands get the system's tool of that name. */
void tool_use_the_systems(BuildTool *tool);
/* NULL for none. */
const BuildTool *toolchain_find(const Toolchain *toolchain, Span name);
/* "PATH=...", as a new string. */
char *toolchain_path_setting(const Toolchain *toolchain);
void toolchain_free(Toolchain *toolchain);

#endif
