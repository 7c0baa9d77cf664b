#include "search.h"

#include <pthread.h>
#include <stdlib.h>

#include "huger/base/memory.h"

enum { MOST_POSITIONS = 1 << 24, MOST_BYTES = 28 << 20, MOST_TABLES = 256, WORD_BITS = 64 };

/* A position is a number with a digit for each disk's peg, the smallest disk's last. */
typedef struct {
    Game game;
    uint32_t goal;
    uint32_t count;
    size_t bytes;
    /* One more than each distance, or 0 while it is not known. Barred moves make them outgrow a byte. */
    uint8_t *low;
    uint8_t *high;
    uint64_t *frontier; /* a bit for each position */
    uint64_t *next;
    uint32_t depth; /* of the frontier, plus one */
    bool is_exhausted;
} DistanceTable;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static DistanceTable tables[MOST_TABLES]; /* the oldest first */
static size_t table_count;

static uint64_t count_positions(Game game) {
    uint64_t count = 1;
    for (size_t disk = 0; disk < game.size && count <= MOST_POSITIONS; disk++) {
        count *= game.pegs;
    }
    return count;
}

bool search_covers(Game game) {
    return game.puzzle == PUZZLE_HANOI && game.pegs > MIN_PEGS &&
           count_positions(game) <= (game.barred != 0 ? MOST_POSITIONS / 2U : MOST_POSITIONS);
}

/* The digit that stands for each peg in a position's number. */
typedef struct {
    uint8_t of_peg[MAX_PEGS];
} PegDigits;

/* Where no move is barred the pegs are interchangeable, so they are numbered in the order in which the goal
 * uses them, and all towers share one table. Where some are barred, each peg must keep its own number. */
static PegDigits digits_for(Game game, const Board *goal) {
    PegDigits digits;
    uint8_t used = 0;
    memset(digits.of_peg, PEG_NONE, sizeof digits.of_peg);
    if (game.barred == 0) {
        for (Disk disk = game_largest_disk(game); game_has_disk(game, disk); disk++) {
            const uint8_t peg = board_peg_of(goal, disk);
            if (digits.of_peg[peg] == PEG_NONE) {
                digits.of_peg[peg] = used++;
            }
        }
    }
    for (size_t peg = 0; peg < game.pegs; peg++) {
        if (digits.of_peg[peg] == PEG_NONE) {
            digits.of_peg[peg] = used++;
        }
    }
    return digits;
}

static uint32_t number_of(const Board *board, const PegDigits *digits) {
    const Game game = board->game;
    uint32_t number = 0;
    for (Disk disk = game_largest_disk(game); game_has_disk(game, disk); disk++) {
        number = number * game.pegs + digits->of_peg[board_peg_of(board, disk)];
    }
    return number;
}

static uint32_t depth_of(const DistanceTable *table, uint32_t position) {
    return table->low[position] | (table->high != NULL ? (uint32_t)table->high[position] << 8 : 0);
}

static inline void reach(DistanceTable *table, uint32_t position) {
    if (depth_of(table, position) == 0) {
        table->low[position] = (uint8_t)table->depth;
        if (table->high != NULL) {
            table->high[position] = (uint8_t)(table->depth >> 8);
        }
        table->next[position / WORD_BITS] |= UINT64_C(1) << position % WORD_BITS;
        table->is_exhausted = false;
    }
}

/* Each peg's top may have come from any peg that holds no smaller disk. */
static void reach_neighbours(DistanceTable *table, uint32_t position) {
    const uint32_t pegs = table->game.pegs;
    uint32_t open = (1U << pegs) - 1;
    for (uint32_t rest = position, weight = 1; weight < table->count && (open & (open - 1)) != 0;
         rest /= pegs, weight *= pegs) {
        const uint32_t peg = rest % pegs;
        const bool is_top = (open >> peg & 1) != 0;
        open &= ~(1U << peg);
        for (uint32_t others = is_top ? open : 0; others != 0; others &= others - 1) {
            const uint32_t from = (uint32_t)__builtin_ctz(others);
            if ((table->game.barred & move_bit(from, peg)) == 0) {
                reach(table, position + (from - peg) * weight);
            }
        }
    }
}

static void deepen(DistanceTable *table) {
    uint64_t *frontier = table->next;
    table->next = table->frontier;
    table->frontier = frontier;
    table->is_exhausted = true;
    table->depth++;
    for (uint32_t word = 0; word * WORD_BITS < table->count && table->depth <= UINT16_MAX; word++) {
        for (; frontier[word] != 0; frontier[word] &= frontier[word] - 1) {
            reach_neighbours(table, word * WORD_BITS + (uint32_t)__builtin_ctzll(frontier[word]));
        }
    }
}

static DistanceTable *table_for(Game game, uint32_t goal) {
    size_t held = 0;
    for (DistanceTable *table = tables; table < tables + table_count; table++) {
        if (table->goal == goal && game_equal(table->game, game) && table->game.barred == game.barred) {
            return table;
        }
        held += table->bytes;
    }
    const uint32_t count = (uint32_t)count_positions(game);
    const size_t words = count / WORD_BITS + 1;
    const size_t bytes = 2 * words * sizeof(uint64_t) + (size_t)count * (game.barred != 0 ? 2 : 1);
    while (table_count == MOST_TABLES || held + bytes > MOST_BYTES) {
        held -= tables->bytes;
        free(tables->frontier < tables->next ? tables->frontier : tables->next);
        memmove(tables, tables + 1, --table_count * sizeof *tables);
    }
    uint64_t *block = memory_zeroed(1, bytes);
    uint8_t *low = (uint8_t *)(block + 2 * words);
    DistanceTable *table = &tables[table_count++];
    *table =
        (DistanceTable){game,  goal,          count,     bytes, low, game.barred != 0 ? low + count : NULL,
                        block, block + words, .depth = 1};
    reach(table, goal);
    return table;
}

Count search_distance(const Board *start, const Board *goal) {
    const PegDigits digits = digits_for(start->game, goal);
    const uint32_t position = number_of(start, &digits);
    pthread_mutex_lock(&lock);
    DistanceTable *table = table_for(start->game, number_of(goal, &digits));
    while (depth_of(table, position) == 0 && !table->is_exhausted) {
        deepen(table);
    }
    const uint32_t depth = depth_of(table, position);
    pthread_mutex_unlock(&lock);
    return (Count){depth > 0, depth - (depth > 0)};
}

NodeId search_shortest(Plan *plan, const Board *goal) {
    Board board = plan->start;
    const uint32_t length = (uint32_t)search_distance(&board, goal).value;
    NodeId *moves = memory_zeroed(length + 1, sizeof *moves);
    for (uint32_t made = 0, pair = 0; made < length; pair++) {
        const Move move = {.from = (uint8_t)(pair / MAX_PEGS % MAX_PEGS), .to = (uint8_t)(pair % MAX_PEGS)};
        Board after = board;
        const Count left = board_play(&after, &move, 1) == 1 ? search_distance(&after, goal) : (Count){0};
        if (left.known && left.value + made + 1 == length) {
            moves[made++] = plan_move(plan, move.from, move.to);
            board = after;
        }
    }
    const NodeId root = plan_add(plan, (Call){.kind = CALL_SEQUENCE}, moves, length);
    free(moves);
    return root;
}
