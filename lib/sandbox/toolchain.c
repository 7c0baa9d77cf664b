#include "huger/sandbox/toolchain.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"

/* As a shell would find it, but only in folders with a whole path. A new string, or NULL. */
static char *find_on(const char *search_path, const char *name) {
    Span rest = span_of(search_path != NULL ? search_path : "");
    for (Span folder; span_next_field(&rest, ":", &folder);) {
        char *path = memory_printf("%.*s/%s", (int)folder.size, folder.data, name);
        struct stat status;
        if (*path == '/' && stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0) {
            return path;
        }
        free(path);
    }
    return NULL;
}

/* pyenv and its like put a script on the PATH, which chooses the interpreter by the instructor's settings.
 * Takes over the path, and returns that of the interpreter. */
static char *see_through_shim(char *path) {
    if (strstr(path, "/shims/python3") == NULL) {
        return path;
    }
    char line[PATH_MAX] = "";
    /* NOLINTNEXTLINE(cert-env33-c): The command is fixed, and is meant to go by the instructor's own PATH. */
    FILE *answer = popen("python3 -c 'import sys; print(sys.executable)' 2>/dev/null </dev/null", "r");
    if (answer == NULL) {
        return path;
    }
    const bool has_answer = fgets(line, sizeof line, answer) != NULL && *line == '/';
    pclose(answer);
    if (!has_answer) {
        return path;
    }
    free(path);
    return memory_string(span_trim(span_of(line)));
}

static char *parent_of(const char *path) {
    return memory_string(span_between(path, MAX(path_base_name(path) - 1, path)));
}

/* Whether the folder is one in which the instructor may keep files, or one that holds a secret. */
static bool may_hold_private_files(const char *folder, const char *const *secrets) {
    for (; *secrets != NULL; secrets++) {
        /* Our solver may be installed beside a compiler, and the sandbox then hides just that file. */
        const bool is_our_solver = strcmp(path_base_name(*secrets), "huger-gen") == 0;
        if (path_is_within(*secrets, folder) && !is_our_solver) {
            return true;
        }
    }
    const char *home = getenv("HOME");
    const bool holds_home = home != NULL && path_is_within(home, folder);
    const bool holds_working_folder = path_is_within(".", folder);
    return holds_home || holds_working_folder || strcmp(path_base_name(folder), ".local") == 0;
}

/* Whether the folder above a tool's own holds just an installation, as conda's and sdkman's do. */
static bool is_an_installation(const char *prefix, const char *const *secrets) {
    char *library = memory_printf("%s/lib", prefix);
    const bool has_library = access(library, F_OK) == 0;
    free(library);
    const bool is_root = *path_base_name(prefix) == '\0';
    return has_library && !is_root && !may_hold_private_files(prefix, secrets);
}

/* What a sandbox must show of the file at this path: its installation, or else the file alone. It is NULL for
 * a file of the system's, which is shown anyway. */
static char *place_of(const char *path, const char *const *secrets) {
    if (span_starts(span_of(path), "/usr/") || span_starts(span_of(path), "/bin/")) {
        return NULL;
    }
    char *folder = parent_of(path);
    char *prefix = parent_of(folder);
    free(folder);
    if (is_an_installation(prefix, secrets)) {
        return prefix;
    }
    free(prefix);
    return memory_printf("%s", path);
}

/* The path may be a link into another installation, as a virtual environment's python3 is. */
static void plan_to_show(BuildTool *tool, const char *const *secrets) {
    char *real = realpath(tool->wanted, NULL);
    char *own = place_of(tool->wanted, secrets);
    char *target = real != NULL ? place_of(real, secrets) : NULL;
    size_t count = 0;
    if (own != NULL) {
        tool->shown[count++] = own;
    }
    if (target != NULL && (own == NULL || !path_is_within(target, own))) {
        tool->shown[count] = target;
    } else {
        free(target);
    }
    free(real);
    tool->folder = parent_of(tool->wanted);
}

BuildTool *toolchain_add(Toolchain *toolchain, Span name, const char *const *secrets) {
    if (toolchain_find(toolchain, name) != NULL) {
        return NULL;
    }
    toolchain->tools = memory_grow(toolchain->tools, toolchain->count, sizeof *toolchain->tools);
    BuildTool *tool = &toolchain->tools[toolchain->count++];
    *tool = (BuildTool){.name = memory_string(name)};
    char *found = find_on(getenv("PATH"), tool->name);
    char *systems = find_on(SYSTEM_PATH, tool->name);
    if (found != NULL) {
        found = see_through_shim(found);
        /* A link to the system's python3 may still bring packages of its own. */
        const bool is_the_systems =
            systems != NULL && file_is_same(found, systems) &&
            (span_starts(span_of(found), "/usr/") || span_starts(span_of(found), "/bin/"));
        if (!is_the_systems) {
            tool->wanted = memory_printf("%s", found);
            plan_to_show(tool, secrets);
        }
    }
    free(found);
    free(systems);
    return tool;
}

void tool_use_the_systems(BuildTool *tool) {
    for (size_t i = 0; i < MAX_TOOL_PLACES; i++) {
        free(tool->shown[i]);
        tool->shown[i] = NULL;
    }
    free(tool->folder);
    tool->folder = NULL;
}

const BuildTool *toolchain_find(const Toolchain *toolchain, Span name) {
    for (size_t i = 0; i < toolchain->count; i++) {
        if (span_equal(span_of(toolchain->tools[i].name), name)) {
            return &toolchain->tools[i];
        }
    }
    return NULL;
}

char *toolchain_path_setting(const Toolchain *toolchain) {
    Buffer setting = {0};
    buffer_text(&setting, "PATH=");
    for (size_t i = 0; i < toolchain->count; i++) {
        if (toolchain->tools[i].folder != NULL) {
            buffer_printf(&setting, "%s:", toolchain->tools[i].folder);
        }
    }
    buffer_text(&setting, SYSTEM_PATH);
    return buffer_take(&setting);
}

void toolchain_free(Toolchain *toolchain) {
    for (size_t i = 0; i < toolchain->count; i++) {
        BuildTool *tool = &toolchain->tools[i];
        tool_use_the_systems(tool);
        free(tool->name);
        free(tool->wanted);
        free(tool->version);
    }
    free(toolchain->tools);
    *toolchain = (Toolchain){0};
}
