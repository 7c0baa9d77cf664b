#include "model.h"

#include <stdlib.h>

#include "huger/base/memory.h"

/* A pair's key: black's peg, garnet's peg, and whether black lies on garnet. */
enum { PAIR_KEYS = 3 * 3 * 2 };

static void put(Model *model, int peg, ModelDisk disk) {
    model->disks[peg][model->count[peg]++] = disk;
}

Model model_start(Game game) {
    return model_of_key(game, 0);
}

const char *model_move(Model *model, int from, int to) {
    if (from >= model->game.pegs || to >= model->game.pegs) {
        return "no-such-peg";
    }
    if (from == to) {
        return "same-peg";
    }
    if ((model->game.barred >> (8 * from + to) & 1) != 0) {
        return "forbidden-move";
    }
    if (model->count[from] == 0) {
        return "empty-peg";
    }
    const ModelDisk disk = model->disks[from][model->count[from] - 1];
    if (model->count[to] > 0 && model->disks[to][model->count[to] - 1].width < disk.width) {
        return "larger-on-smaller";
    }
    model->count[from]--;
    put(model, to, disk);
    return NULL;
}

static Move just_moved(const Model *model, int from, int to) {
    return (Move){model_disk_id(model->game, model->disks[to][model->count[to] - 1]), (uint8_t)from,
                  (uint8_t)to, 0};
}

Move model_wander(Model *model, Random *random) {
    for (;;) {
        const int from = (int)random_below(random, model->game.pegs);
        const int to = (int)random_below(random, model->game.pegs);
        if (model_move(model, from, to) == NULL) {
            return just_moved(model, from, to);
        }
    }
}

bool model_is_solved(const Model *model) {
    const Game game = model->game;
    bool solved = model->count[game.pegs - 1] == game.size;
    for (int i = 0; solved && game.puzzle == PUZZLE_HUGER && i < game.size; i++) {
        solved = model->count[1] == game.size && model->disks[2][i].garnet;
    }
    return solved;
}

Disk model_disk_id(Game game, ModelDisk disk) {
    return game.puzzle == PUZZLE_HANOI ? hanoi_disk((uint32_t)disk.width)
                                       : huger_disk((uint32_t)(game.size + 1 - disk.width),
                                                    disk.garnet ? COLOUR_GARNET : COLOUR_BLACK);
}

Board model_board(const Model *model) {
    Board board = board_empty(model->game);
    for (size_t peg = 0; peg < model->game.pegs; peg++) {
        for (int level = 0; level < model->count[peg]; level++) {
            board_push(&board, peg, model_disk_id(model->game, model->disks[peg][level]));
        }
    }
    return board;
}

static uint32_t key_base(Game game) {
    return game.puzzle == PUZZLE_HUGER ? PAIR_KEYS : game.pegs;
}

uint32_t model_key(const Model *model) {
    uint32_t digits[MAX_DISKS + 1] = {0};
    for (uint32_t peg = 0; peg < model->game.pegs; peg++) {
        for (int level = 0; level < model->count[peg]; level++) {
            const ModelDisk disk = model->disks[peg][level];
            const bool on_twin = level > 0 && model->disks[peg][level - 1].width == disk.width;
            digits[disk.width] += model->game.puzzle == PUZZLE_HANOI ? peg
                                  : disk.garnet                      ? 2 * peg
                                                                     : 6 * peg + on_twin;
        }
    }
    uint32_t key = 0;
    for (int width = 1; width <= model->game.size; width++) {
        key = key * key_base(model->game) + digits[width];
    }
    return key;
}

uint32_t model_key_count(Game game) {
    uint32_t count = 1;
    for (int i = 0; i < game.size; i++) {
        count *= key_base(game);
    }
    return count;
}

Model model_of_key(Game game, uint32_t key) {
    Model model = {.game = game};
    for (int width = game.size; width > 0; width--, key /= key_base(game)) {
        const int digit = (int)(key % key_base(game));
        if (game.puzzle == PUZZLE_HANOI) {
            put(&model, digit, (ModelDisk){width, false});
            continue;
        }
        const int pegs[] = {digit / 6, digit / 2 % 3};
        const bool garnet_first = digit % 2 == 1;
        put(&model, pegs[garnet_first], (ModelDisk){width, garnet_first});
        put(&model, pegs[!garnet_first], (ModelDisk){width, !garnet_first});
    }
    return model;
}

int *model_distances(const Model *ends, size_t end_count) {
    const Game game = ends[0].game;
    int *distances = memory_zeroed(model_key_count(game), sizeof *distances);
    uint32_t *queue = memory_zeroed(model_key_count(game), sizeof *queue);
    size_t queued = 0;
    for (uint32_t key = 0; key < model_key_count(game); key++) {
        distances[key] = -1;
    }
    for (; queued < end_count; queued++) {
        queue[queued] = model_key(&ends[queued]);
        distances[queue[queued]] = 0;
    }
    for (size_t next = 0; next < queued; next++) {
        Model model = model_of_key(game, queue[next]);
        for (int move = 0; move < game.pegs * game.pegs; move++) {
            if (model_move(&model, move / game.pegs, move % game.pegs) != NULL) {
                continue;
            }
            const uint32_t key = model_key(&model);
            if (distances[key] < 0) {
                distances[key] = distances[queue[next]] + 1;
                queue[queued++] = key;
            }
            model = model_of_key(game, queue[next]);
        }
    }
    free(queue);
    return distances;
}

typedef struct {
    Model model;
    Move *moves;
    size_t count;
} Recursion;

static void move(Recursion *recursion, int from, int to) {
    if (model_move(&recursion->model, from, to) != NULL) {
        abort();
    }
    recursion->moves[recursion->count++] = just_moved(&recursion->model, from, to);
}

static void solve_tower(Recursion *recursion, int n, int source, int target, int spare) {
    if (n > 0) {
        solve_tower(recursion, n - 1, source, spare, target);
        move(recursion, source, target);
        solve_tower(recursion, n - 1, spare, target, source);
    }
}

static void move_stack_of_pairs(Recursion *recursion, int n, int a, int b, int c) {
    if (n < 2) {
        move(recursion, a, c);
        move(recursion, a, b);
        move(recursion, c, b);
        return;
    }
    move_stack_of_pairs(recursion, n - 1, a, b, c);
    move(recursion, a, c);
    move(recursion, a, c);
    move_stack_of_pairs(recursion, n - 1, b, a, c);
    move(recursion, c, b);
    move(recursion, c, b);
    move_stack_of_pairs(recursion, n - 1, a, b, c);
}

static void solve_huger(Recursion *recursion, int n, int a, int b, int c) {
    if (n < 2) {
        move(recursion, a, c);
        move(recursion, a, b);
        return;
    }
    move_stack_of_pairs(recursion, n - 1, a, b, c);
    move(recursion, a, c);
    move(recursion, a, c);
    move_stack_of_pairs(recursion, n - 1, b, a, c);
    move(recursion, c, b);
    solve_huger(recursion, n - 1, a, b, c);
}

size_t model_recursion(Game game, Move *moves) {
    Recursion recursion = {model_start(game), moves, 0};
    if (game.puzzle == PUZZLE_HUGER) {
        solve_huger(&recursion, game.size, 0, 1, 2);
    } else {
        solve_tower(&recursion, game.size, 0, 2, 1);
    }
    return recursion.count;
}
