#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/pool.h"

enum { SLOTS = 256, MOST_WEIGHT = 16 << 20 };

typedef struct {
    void *job;
    size_t weight;
    bool done;
} Slot;

struct Pool {
    Tasks tasks;
    pthread_mutex_t lock;
    pthread_cond_t added;
    pthread_cond_t done;
    pthread_t *threads;
    size_t workers;
    size_t started; /* threads, which start only as jobs wait for them */
    size_t named;
    bool closing;
    Slot slots[SLOTS];
    uint64_t finished; /* these three count jobs */
    uint64_t taken;
    uint64_t count;
    size_t weight;
};

Pool *pool_new(size_t workers, Tasks tasks) {
    Pool *pool = memory_zeroed(1, sizeof *pool);
    pool->tasks = tasks;
    pool->workers = workers;
    pool->threads = memory_zeroed(workers, sizeof *pool->threads);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->added, NULL);
    pthread_cond_init(&pool->done, NULL);
    return pool;
}

/* Call with the lock, which it gives up meanwhile. */
static void work_on_next(Pool *pool, size_t worker) {
    Slot *slot = &pool->slots[pool->taken++ % SLOTS];
    pthread_mutex_unlock(&pool->lock);
    pool->tasks.work(pool->tasks.context, worker, slot->job);
    pthread_mutex_lock(&pool->lock);
    slot->done = true;
    pthread_cond_signal(&pool->done);
}

static void *serve(void *context) {
    Pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    for (const size_t worker = ++pool->named; !pool->closing;) {
        if (pool->taken < pool->count) {
            work_on_next(pool, worker);
        } else {
            pthread_cond_wait(&pool->added, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Finishes what is done, and helps until no more than `most` jobs are left. Call with the lock. */
static void catch_up(Pool *pool, uint64_t most) {
    while (pool->finished < pool->count) {
        const Slot oldest = pool->slots[pool->finished % SLOTS];
        if (oldest.done) {
            pool->finished++;
            pool->weight -= oldest.weight;
            pthread_mutex_unlock(&pool->lock);
            pool->tasks.finish(pool->tasks.context, oldest.job);
            pthread_mutex_lock(&pool->lock);
        } else if (pool->count - pool->finished <= most && pool->weight <= MOST_WEIGHT) {
            return;
        } else if (pool->taken < pool->count) {
            work_on_next(pool, 0);
        } else {
            pthread_cond_wait(&pool->done, &pool->lock);
        }
    }
}

/* Signals stay with the main thread, whose handlers tidy up. */
static void start_thread(Pool *pool) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (pthread_create(&pool->threads[pool->started], NULL, serve, pool) == 0) {
        pool->started++;
    } else {
        pool->workers = pool->started + 1;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void pool_add(Pool *pool, void *job, size_t weight) {
    pthread_mutex_lock(&pool->lock);
    pool->slots[pool->count++ % SLOTS] = (Slot){job, weight, false};
    pool->weight += weight;
    if (pool->count - pool->taken > 1 && pool->started + 1 < pool->workers) {
        start_thread(pool);
    }
    pthread_cond_signal(&pool->added);
    catch_up(pool, pool->workers == 1 ? 0 : pool->workers < SLOTS / 8 ? 8 * pool->workers : SLOTS - 1);
    pthread_mutex_unlock(&pool->lock);
}

void pool_drain(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    catch_up(pool, 0);
    pthread_mutex_unlock(&pool->lock);
}

void pool_free(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    catch_up(pool, 0);
    pool->closing = true;
    pthread_cond_broadcast(&pool->added);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->started; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    free(pool->threads);
    free(pool);
}
