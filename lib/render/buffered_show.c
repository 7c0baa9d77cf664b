#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/render/buffered_show.h"
#include "huger/render/run_store.h"

typedef struct {
    Shelf shelf;
    const ReelFormat *format;
} ReelShow;

static void begin(Show *show, const Take *take) {
    const ReelFormat *format = ((ReelShow *)show)->format;
    shelf_begin(show, take);
    if (((Shelf *)show)->film_count > format->most_runs) {
        show->failure = memory_printf("%s holds %zu runs at most; choose one with --run", format->name,
                                      format->most_runs);
    }
}

static void keep_moves(Show *show, const Move *moves, size_t count) {
    const ReelFormat *format = ((ReelShow *)show)->format;
    if (tape_length(&((Shelf *)show)->tape) + count > format->most_moves) {
        show->failure =
            memory_printf("%s holds %zu moves at most; choose some with --steps A-B, or a still with --at K",
                          format->name, format->most_moves);
    } else {
        shelf_moves(show, moves, count);
    }
}

static void finish(Show *show) {
    Shelf *shelf = (Shelf *)show;
    const size_t length = show->failure == NULL ? (size_t)tape_length(&shelf->tape) : 0;
    Move *moves = memory_zeroed(length + TAPE_CHUNK_MOVES, sizeof *moves);
    for (size_t at = 0, read; (read = tape_read(&shelf->tape, at, length, moves + at)) > 0;) {
        at += read;
    }
    Reel *reels = memory_zeroed(shelf->film_count + 1, sizeof *reels);
    show->failure = show->failure != NULL ? show->failure : tape_failure(&shelf->tape);
    for (size_t i = 0; i < shelf->film_count && show->failure == NULL; i++) {
        const Film *film = &shelf->films[i];
        reels[i] =
            (Reel){film->take, film->ending, film->lineage, moves + film->at, (size_t)film->count, NULL};
    }
    if (show->failure == NULL && shelf->film_count > 0) {
        show->failure = ((ReelShow *)show)->format->write(show->stage, reels, shelf->film_count);
    }
    free(reels);
    free(moves);
    shelf_free(shelf);
}

Show *show_reels(const Stage *stage, const ReelFormat *format) {
    ReelShow *reels = memory_zeroed(1, sizeof *reels);
    reels->shelf.show = (Show){begin,  keep_moves,     shelf_end,
                               finish, .stage = stage, .follows_calls = stage->calls || format->has_calls};
    reels->format = format;
    return &reels->shelf.show;
}
