/* The puzzles as the assignments state them, sharing no logic with the library. */
#ifndef HUGER_MODEL_H
#define HUGER_MODEL_H

#include "huger/base/random.h"
#include "huger/board/board.h"

typedef struct {
    int width; /* 1 is the smallest */
    bool garnet;
} ModelDisk;

typedef struct {
    Game game;
    int count[MAX_PEGS];
    ModelDisk disks[MAX_PEGS][MAX_DISKS];
} Model;

Model model_start(Game game);

/* The name of the fault, or NULL for a legal move, which is made. */
const char *model_move(Model *model, int from, int to);

/* Makes a random legal move. */
Move model_wander(Model *model, Random *random);

bool model_is_solved(const Model *model);
Disk model_disk_id(Game game, ModelDisk disk);
Board model_board(const Model *model);

/* Numbers every position below model_key_count. Some numbers stand for no position. */
uint32_t model_key(const Model *model);
uint32_t model_key_count(Game game);
Model model_of_key(Game game, uint32_t key);

/* Breadth-first search. A new array, by key, of the distance to the nearest end; -1 for no position. */
int *model_distances(const Model *ends, size_t end_count);

/* The assignments' recursions, written out. Returns the number of moves. */
size_t model_recursion(Game game, Move *moves);

#endif
