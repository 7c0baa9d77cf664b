#include "archive.h"

#include <stdlib.h>

#include "huger/base/memory.h"

/* About a millisecond's replay. */
enum { CHECKPOINT_MOVES = 1 << 18 };

static void add_checkpoint(Film *film, const Board *board) {
    film->checkpoints = memory_grow(film->checkpoints, film->checkpoint_count, sizeof *board);
    film->checkpoints[film->checkpoint_count++] = *board;
}

void archive_begin(Show *show, const Take *take) {
    Archive *archive = (Archive *)show;
    archive->films = memory_grow(archive->films, archive->film_count, sizeof *archive->films);
    Film *film = &archive->films[archive->film_count++];
    *film = (Film){*take, .at = tape_length(&archive->tape)};
    if (archive->film_count > 1 && memcmp(film[-1].take.names, take->names, sizeof *take->names) == 0) {
        film->take.names = film[-1].take.names;
    } else {
        film->take.names = film->own_names = memory_copy(take->names, sizeof *take->names);
    }
    archive->board = take->start;
    add_checkpoint(film, &archive->board);
}

void archive_moves(Show *show, const Move *moves, size_t count) {
    Archive *archive = (Archive *)show;
    Film *film = &archive->films[archive->film_count - 1];
    tape_add(&archive->tape, moves, count);
    for (size_t at = 0; at < count;) {
        const size_t played =
            board_play(&archive->board, moves + at,
                       (size_t)MIN(count - at, CHECKPOINT_MOVES - film->count % CHECKPOINT_MOVES));
        at += played;
        film->count += played;
        if (film->count % CHECKPOINT_MOVES == 0) {
            add_checkpoint(film, &archive->board);
        }
    }
    show->failure = tape_failure(&archive->tape);
}

void archive_end(Show *show, const Ending *ending) {
    Archive *archive = (Archive *)show;
    Film *film = &archive->films[archive->film_count - 1];
    film->ending = *ending;
    film->lineage = show->lineage;
    if (!film->take.still && !ending->broken &&
        (!film->take.last_step.known || film->take.last_step.value < film->take.done + film->count)) {
        film->take.last_step = count_of(film->take.done + film->count);
    }
}

Board archive_seek(Archive *archive, const Film *film, uint64_t count, Move *last) {
    const uint64_t checkpoint = count == 0 ? 0 : (count - 1) / CHECKPOINT_MOVES;
    Board board = film->checkpoints[checkpoint];
    Move moves[TAPE_CHUNK_MOVES];
    uint64_t at = film->at + checkpoint * CHECKPOINT_MOVES;
    for (size_t read; (read = tape_read(&archive->tape, at, film->at + count, moves)) > 0; at += read) {
        board_play(&board, moves, read);
        *last = moves[read - 1];
    }
    return board;
}

void archive_free(Archive *archive) {
    for (size_t i = 0; i < archive->film_count; i++) {
        free(archive->films[i].checkpoints);
        free(archive->films[i].own_names);
    }
    free(archive->films);
    tape_free(&archive->tape);
}
