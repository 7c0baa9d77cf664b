#include <stdlib.h>

#include "archive.h"
#include "huger/base/memory.h"
#include "huger/draw/reel.h"

typedef struct {
    Archive archive;
    const ReelFormat *format;
} ReelShow;

static void begin(Show *show, const Take *take) {
    const ReelFormat *format = ((ReelShow *)show)->format;
    archive_begin(show, take);
    if (((Archive *)show)->film_count > format->most_runs) {
        show->failure = memory_printf("%s holds %zu runs at most; choose one with --run", format->name,
                                      format->most_runs);
    }
}

static void keep_moves(Show *show, const Move *moves, size_t count) {
    const ReelFormat *format = ((ReelShow *)show)->format;
    if (tape_length(&((Archive *)show)->tape) + count > format->most_moves) {
        show->failure =
            memory_printf("%s holds %zu moves at most; choose some with --steps A-B, or a still with --at K",
                          format->name, format->most_moves);
    } else {
        archive_moves(show, moves, count);
    }
}

static void finish(Show *show) {
    Archive *archive = (Archive *)show;
    const size_t length = show->failure == NULL ? (size_t)tape_length(&archive->tape) : 0;
    Move *moves = memory_zeroed(length + TAPE_CHUNK_MOVES, sizeof *moves);
    for (size_t at = 0, read; (read = tape_read(&archive->tape, at, length, moves + at)) > 0;) {
        at += read;
    }
    Reel *reels = memory_zeroed(archive->film_count + 1, sizeof *reels);
    show->failure = show->failure != NULL ? show->failure : tape_failure(&archive->tape);
    for (size_t i = 0; i < archive->film_count && show->failure == NULL; i++) {
        const Film *film = &archive->films[i];
        reels[i] =
            (Reel){film->take, film->ending, film->lineage, moves + film->at, (size_t)film->count, NULL};
    }
    if (show->failure == NULL && archive->film_count > 0) {
        show->failure = ((ReelShow *)show)->format->write(show->stage, reels, archive->film_count);
    }
    free(reels);
    free(moves);
    archive_free(archive);
}

Show *show_reels(const Stage *stage, const ReelFormat *format) {
    ReelShow *reels = memory_zeroed(1, sizeof *reels);
    reels->archive.show = (Show){begin,  keep_moves,     archive_end,
                                 finish, .stage = stage, .follows_calls = stage->calls || format->has_calls};
    reels->format = format;
    return &reels->archive.show;
}
