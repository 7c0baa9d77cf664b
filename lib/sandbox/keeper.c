/* All of it runs between fork and exec in a program with threads, so it allocates nothing. */
#include "keeper.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "huger/base/system.h"

__attribute__((noreturn)) static void become_command(const Sandbox *sandbox, char *const *words) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    system_fix_addresses();
    if (setsid() >= 0 && (sandbox->user == 0 || sandbox->root_builds_it || system_become(sandbox->user))) {
        system_follow_parent(SIGKILL);
        execve(words[0], words, (char *[]){NULL});
    }
    _exit(EXIT_FAILURE);
}

/* No process can fork faster than this one call kills. */
static void kill_user(uid_t user) {
    const pid_t killer = fork();
    if (killer == 0) {
        _exit(system_become(user) && kill(-1, SIGKILL) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (killer > 0) {
        waitpid(killer, NULL, 0);
    }
}

static int wait_for(pid_t command) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    int status = 0;
    for (int number = 0; sigwait(&awaited, &number) == 0 && number == SIGCHLD;) {
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == command) {
                return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
            }
        }
    }
    return 128 + SIGKILL;
}

__attribute__((noreturn)) static void keep(const Sandbox *sandbox, char *const *words) {
    system_adopt_orphans();
    const pid_t command = fork();
    if (command == 0) {
        become_command(sandbox, words);
    }
    system_close_from(0);
    if (command < 0) {
        _exit(EXIT_FAILURE);
    }
    const int code = wait_for(command);
    kill(-command, SIGKILL);
    if (sandbox->kind == SANDBOX_USER) {
        kill_user(sandbox->user);
    }
    /* Each death hands this process the next generation. */
    while (waitpid(-1, NULL, system_kill_children() ? 0 : WNOHANG) > 0) {
    }
    _exit(code);
}

pid_t keeper_start(const Sandbox *sandbox, const char *folder, char *const *words,
                   const int fds[STARTED_FD + 1]) {
    const pid_t parent = getpid();
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t keeper = fork();
    if (keeper != 0) {
        sigprocmask(SIG_SETMASK, &before, NULL);
        return keeper;
    }
    system_follow_parent(SIGTERM);
    bool ready = getppid() == parent && setsid() >= 0 && chdir(folder) == 0;
    int copies[STARTED_FD + 1];
    for (int fd = 0; fd <= STARTED_FD; fd++) {
        copies[fd] = fcntl(fds[fd], F_DUPFD, STARTED_FD + 1);
    }
    for (int fd = 0; fd <= STARTED_FD; fd++) {
        ready = ready && dup2(copies[fd], fd) == fd;
    }
    system_close_from(STARTED_FD + 1);
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    if (ready) {
        keep(sandbox, words);
    }
    _exit(EXIT_FAILURE);
}
