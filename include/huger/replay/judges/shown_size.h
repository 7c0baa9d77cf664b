/* A run may open with a tower of another size than was asked for, or we may have misread that tower. To tell
 * which, the run is also played on the tower as it was read. If that makes a whole, legal game, the size is
 * the program's own. */
#ifndef HUGER_REPLAY_JUDGES_SHOWN_SIZE_H
#define HUGER_REPLAY_JUDGES_SHOWN_SIZE_H

#include "huger/replay/printed_state.h"

typedef struct {
    bool is_followed; /* the size is in question, and the game on it has been legal so far */
    Board board;
    Goal end;
    bool has_moved;
} ShownSize;

void shown_size_begin(ShownSize *size, const Run *run);

/* Each takes the run a little further, and tells Trust whether it now plays that size. */
void shown_size_take_moves(ShownSize *size, Run *run, const Move *moves, size_t count);
/* For a run that has only states, and each but the opening one. */
void shown_size_take_state(ShownSize *size, Run *run, const PrintedState *printed);

#endif
