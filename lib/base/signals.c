#include "huger/base/signals.h"

#include <signal.h>

#include "huger/base/span.h"

static void (*volatile undos[UNDO_COUNT])(void);

static void die(int number) {
    for (size_t slot = 0; slot < UNDO_COUNT; slot++) {
        if (undos[slot] != NULL) {
            undos[slot]();
        }
    }
    /* Only now, or the same signal sent twice could end the program before this has run. */
    signal(number, SIG_DFL);
    raise(number);
}

void signals_undo_on_death(UndoSlot slot, void (*undo)(void)) {
    static const int FATAL[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};
    undos[slot] = undo;
    for (size_t i = 0; undo != NULL && i < LENGTH_OF(FATAL); i++) {
        struct sigaction action;
        if (sigaction(FATAL[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action = (struct sigaction){.sa_handler = die};
            sigfillset(&action.sa_mask);
            sigaction(FATAL[i], &action, NULL);
        }
    }
}
