#include "huger/base/random.h"

uint32_t random_below(Random *random, uint32_t bound) {
    random->state += 0x9e3779b97f4a7c15;
    uint64_t mixed = random->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return (uint32_t)((mixed ^ (mixed >> 31)) % bound);
}
