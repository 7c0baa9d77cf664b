/* Does jobs on several threads, and finishes them one at a time in the order in which they came. */
#ifndef HUGER_BASE_POOL_H
#define HUGER_BASE_POOL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void *context;
    void (*work)(void *context, size_t worker, void *job); /* on any thread */
    void (*finish)(void *context, void *job);              /* on the thread that adds */
} Tasks;

typedef struct Pool Pool;

/* With one worker there is no other thread. Otherwise the thread that adds is worker 0. */
Pool *pool_new(size_t workers, Tasks tasks);
/* May work on, and finish, earlier jobs. `weight` is the memory that this one holds meanwhile. */
void pool_add(Pool *pool, void *job, size_t weight);
/* Returns once every job is finished. */
void pool_drain(Pool *pool);
/* Drains first. */
void pool_free(Pool *pool);

#endif
