/* Finds how this machine lets a sandbox start. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/expression.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/system.h"
#include "huger/sandbox/sandbox.h"

/* systemd keeps these numbers for users that last no longer than a job. */
enum { FIRST_SPARE_USER = 61184, LAST_SPARE_USER = 65519 };

/* Containers on one host share each user's limit on processes, and cannot see which users the others have
 * claimed. So each job starts its search at a place of its own. */
uid_t sandbox_claim_user(void) {
    enum { SPARE_USERS = LAST_SPARE_USER - FIRST_SPARE_USER + 1 };
    uint32_t start = 0;
    const int fd = getentropy(&start, sizeof start) == 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    for (uint32_t tried = 0; fd >= 0 && tried < SPARE_USERS; tried++) {
        const uid_t user = FIRST_SPARE_USER + (start % SPARE_USERS + tried) % SPARE_USERS;
        if (system_claim_number(fd, user)) {
            return user;
        }
    }
    return 0;
}

static const char *cure_for(Span errors) {
    if (expression_is_in("env: .*bwrap.*: No such file", errors)) {
        return "bubblewrap is missing: run `sudo apt-get install bubblewrap`";
    }
    if (!expression_is_in("not permitted|Permission denied|[Nn]o permissions|namespace", errors)) {
        return NULL;
    }
    if (geteuid() == 0) {
        return "this container forbids namespaces: use `--sandbox user`";
    }
    if (expression_is_in("uid map: Permission denied|RTM_NEWADDR", errors)) {
        return "AppArmor lets only root make namespaces: run `sudo huger-grade`, or let bubblewrap with "
               "`sudo apt-get "
               "install apparmor-profiles && sudo apparmor_parser -r "
               "/usr/share/apparmor/extra-profiles/bwrap-userns-restrict`";
    }
    return "this system lets only root make namespaces: run `sudo huger-grade`";
}

bool sandbox_try(Sandbox *sandbox, const char *work, Buffer *why) {
    const char *name = SANDBOX_NAMES[sandbox->kind];
    if (sandbox->user == 0 &&
        (sandbox->kind == SANDBOX_USER || (sandbox->kind == SANDBOX_BWRAP && geteuid() == 0))) {
        buffer_printf(why, "--sandbox %s cannot start: %s", name,
                      geteuid() == 0 ? "no spare user is left"
                                     : "only root can become another user: run `sudo huger-grade`");
        return false;
    }
    char *folder = memory_printf("%s/start", work);
    if (mkdir(folder, S_IRWXU) != 0 ||
        (sandbox->user != 0 && !folder_give(folder, sandbox->user, sandbox->user))) {
        buffer_printf(why, "cannot make the folder %s (see TMPDIR): %s", folder, strerror(errno));
        free(folder);
        return false;
    }
    const Command command = {folder,        "true",           (char *[]){NULL}, .input = span_of(""),
                             .seconds = 10, .memory_mb = 512, .most_output = 1};
    Result result = sandbox_run(sandbox, &command);
    if (!result_is_success(&result) && sandbox->kind == SANDBOX_BWRAP && sandbox->user != 0) {
        result_free(&result);
        sandbox->root_builds_it = true;
        result = sandbox_run(sandbox, &command);
    }
    const bool works = result_is_success(&result);
    if (!works) {
        const Span errors = span_trim(buffer_span(&result.errors));
        const char *cure = sandbox->kind == SANDBOX_BWRAP ? cure_for(errors) : NULL;
        buffer_printf(why, "--sandbox %s cannot start (%.*s)%s%s", name, (int)errors.size, errors.data,
                      cure != NULL ? "; " : "", cure != NULL ? cure : "");
    }
    result_free(&result);
    free(folder);
    return works;
}
