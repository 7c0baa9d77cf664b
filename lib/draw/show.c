#include "huger/draw/show.h"

#include <stdlib.h>

char *show_close(Show *show) {
    if (show->finish != NULL) {
        show->finish(show);
    }
    char *failure = show->failure;
    free(show);
    return failure;
}
