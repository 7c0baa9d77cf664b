#include "huger/replay/judges/shown_size.h"

void shown_size_begin(ShownSize *size, const Run *run) {
    const Claims *claims = &run->claims;
    size->is_followed = claims->has_start && (run->extra || claims->start.game.size != run->start.game.size);
    if (size->is_followed) {
        size->board = claims->start;
        size->end = goal_any(&claims->start);
        size->has_moved = false;
    }
}

static bool is_finished(const ShownSize *size) {
    return size->has_moved && goal_reached(&size->end, &size->board);
}

static void tell_trust(const ShownSize *size, Run *run) {
    run->trust.plays_shown_size = size->is_followed && is_finished(size);
}

/* A game that goes on after its end is a larger one, of which we have not seen the bottom disk. */
void shown_size_take_moves(ShownSize *size, Run *run, const Move *moves, size_t count) {
    for (size_t i = 0; i < count && size->is_followed; i++) {
        size->is_followed = !is_finished(size) && board_play(&size->board, &moves[i], 1) == 1;
        size->has_moved = true;
    }
    tell_trust(size, run);
}

/* A frame that seems to repeat before the end may show the move of a disk that we have not seen. */
void shown_size_take_state(ShownSize *size, Run *run, const PrintedState *printed) {
    if (!size->is_followed) {
        return;
    }
    Board next;
    if (!printed_parse(run->reading, printed, &next) || !game_equal(next.game, size->board.game)) {
        size->is_followed = false;
    } else if (is_finished(size)) {
        size->is_followed = board_equal(&next, &size->board);
    } else {
        size->is_followed = board_leads_to(&size->board, &next);
        size->board = next;
        size->has_moved = true;
    }
    tell_trust(size, run);
}
