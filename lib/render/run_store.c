#include "huger/render/run_store.h"

#include <stdlib.h>

#include "huger/base/memory.h"

/* About a millisecond's replay. */
enum { CHECKPOINT_MOVES = 1 << 18 };

static void add_checkpoint(Film *film, const Board *board) {
    film->checkpoints = memory_grow(film->checkpoints, film->checkpoint_count, sizeof *board);
    film->checkpoints[film->checkpoint_count++] = *board;
}

void shelf_begin(Show *show, const Take *take) {
    Shelf *shelf = (Shelf *)show;
    shelf->films = memory_grow(shelf->films, shelf->film_count, sizeof *shelf->films);
    Film *film = &shelf->films[shelf->film_count++];
    *film = (Film){*take, .at = tape_length(&shelf->tape)};
    if (shelf->film_count > 1 && memcmp(film[-1].take.names, take->names, sizeof *take->names) == 0) {
        film->take.names = film[-1].take.names;
    } else {
        film->take.names = film->own_names = memory_copy(take->names, sizeof *take->names);
    }
    shelf->board = take->start;
    add_checkpoint(film, &shelf->board);
}

void shelf_moves(Show *show, const Move *moves, size_t count) {
    Shelf *shelf = (Shelf *)show;
    Film *film = &shelf->films[shelf->film_count - 1];
    tape_add(&shelf->tape, moves, count);
    for (size_t at = 0; at < count;) {
        const size_t played =
            board_play(&shelf->board, moves + at,
                       (size_t)MIN(count - at, CHECKPOINT_MOVES - film->count % CHECKPOINT_MOVES));
        at += played;
        film->count += played;
        if (film->count % CHECKPOINT_MOVES == 0) {
            add_checkpoint(film, &shelf->board);
        }
    }
    show->failure = tape_failure(&shelf->tape);
}

void shelf_end(Show *show, const Ending *ending) {
    Shelf *shelf = (Shelf *)show;
    Film *film = &shelf->films[shelf->film_count - 1];
    film->ending = *ending;
    film->lineage = show->lineage;
    if (!film->take.still && !ending->broken &&
        (!film->take.last_step.known || film->take.last_step.value < film->take.done + film->count)) {
        film->take.last_step = count_of(film->take.done + film->count);
    }
}

Board shelf_seek(Shelf *shelf, const Film *film, uint64_t count, Move *last) {
    const uint64_t checkpoint = count == 0 ? 0 : (count - 1) / CHECKPOINT_MOVES;
    Board board = film->checkpoints[checkpoint];
    Move moves[TAPE_CHUNK_MOVES];
    uint64_t at = film->at + checkpoint * CHECKPOINT_MOVES;
    for (size_t read; (read = tape_read(&shelf->tape, at, film->at + count, moves)) > 0; at += read) {
        board_play(&board, moves, read);
        *last = moves[read - 1];
    }
    return board;
}

void shelf_free(Shelf *shelf) {
    for (size_t i = 0; i < shelf->film_count; i++) {
        free(shelf->films[i].checkpoints);
        free(shelf->films[i].own_names);
    }
    free(shelf->films);
    tape_free(&shelf->tape);
}
