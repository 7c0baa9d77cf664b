#include "fast_repeats.h"

#include "huger/base/memory.h"

/* Where the small disks lie, exactly: a byte for each, with its peg and its rank. Never 0. */
typedef uint64_t SmallDisks;

enum { MOST_SMALL = sizeof(SmallDisks), LEAST_SMALL = 4, TAKEN = 0x80 };
enum { LONGEST = 256, SLOT_BITS = 7, SLOTS = 1 << SLOT_BITS };

typedef struct {
    SmallDisks after;
    size_t size;
    size_t count;
    char text[LONGEST * PLAIN_LINE_BYTES];
    Move moves[LONGEST];
} Refrain;

struct Refrains {
    uint32_t first_small; /* disks from this id on count as small */
    uint32_t end;         /* the id after the smallest disk's */
    size_t heard_count;
    SmallDisks before[SLOTS]; /* a hash table, at most half full */
    Refrain heard[SLOTS];

    /* What is being taken. */
    const Reader *reader;
    Span text;
    Board board;
    size_t count;
    Move moves[BATCH_MOVES];
};

Refrains *refrains_new(Game game) {
    Refrains *refrains = memory_zeroed(1, sizeof *refrains);
    refrains->end = game_largest_disk(game) + game_disk_count(game);
    refrains->first_small = refrains->end - MIN(game_disk_count(game), MOST_SMALL);
    return refrains;
}

static SmallDisks lift(Board *board, uint32_t first_small) {
    SmallDisks small = 0;
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        size_t height = board->height[peg];
        for (; board->stack[peg][height] >= first_small; height--) {
            small = small << 8 | TAKEN | peg * MOST_SMALL | (board->stack[peg][height] - first_small);
        }
        board->height[peg] = (uint8_t)height;
    }
    return small;
}

static void lay(Board *board, uint32_t first_small, SmallDisks small) {
    for (; small != 0; small >>= 8) {
        board_push(board, small / MOST_SMALL % MAX_PEGS, (Disk)(first_small + small % MOST_SMALL));
    }
}

/* Takes a line if it is a right move, of no disk larger than `largest`. */
static bool take_line(Refrains *refrains, uint32_t largest) {
    Span rest = refrains->text;
    Move *move = &refrains->moves[refrains->count];
    if (!reader_decode_line(refrains->reader, &rest, move) || move->disk < largest ||
        move->disk != board_top(&refrains->board, move->from) ||
        board_move(&refrains->board, move->from, move->to, &move->disk) != RULE_KEPT) {
        return false;
    }
    refrains->text = rest;
    refrains->count++;
    return true;
}

/* Plays the small disks' moves by the rule, and keeps them in a free slot. */
static void learn(Refrains *refrains, size_t slot, SmallDisks before) {
    const char *text = refrains->text.data;
    const size_t first = refrains->count;
    Refrain *refrain = &refrains->heard[slot];
    for (refrain->count = 0; take_line(refrains, refrains->first_small);) {
        if (++refrain->count == LONGEST) { /* fewer disks have shorter refrains */
            refrains->first_small += puzzle_disks_per_size(refrains->board.game.puzzle);
            return;
        }
    }
    /* One that the text's start or end has cut will not come again. */
    if (first == 0 || refrain->count == 0 || refrains->text.size < PLAIN_LINE_BYTES) {
        return;
    }
    refrain->size = (size_t)(refrains->text.data - text);
    memcpy(refrain->text, text, refrain->size);
    memcpy(refrain->moves, refrains->moves + first, refrain->count * sizeof(Move));
    refrain->after = lift(&refrains->board, refrains->first_small);
    lay(&refrains->board, refrains->first_small, refrain->after);
    refrains->before[slot] = before;
    if (++refrains->heard_count == SLOTS / 2) {
        memset(refrains->before, 0, sizeof refrains->before);
        refrains->heard_count = 0;
    }
}

static void take_refrain(Refrains *refrains) {
    const SmallDisks before = lift(&refrains->board, refrains->first_small);
    size_t slot = (size_t)(before * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS));
    for (; refrains->before[slot] != 0; slot = (slot + 1) % SLOTS) {
        const Refrain *refrain = &refrains->heard[slot];
        if (refrains->before[slot] == before &&
            span_equal(span_head(refrains->text, refrain->size), (Span){refrain->text, refrain->size})) {
            lay(&refrains->board, refrains->first_small, refrain->after);
            memcpy(refrains->moves + refrains->count, refrain->moves, refrain->count * sizeof(Move));
            refrains->count += refrain->count;
            refrains->text = span_after(refrains->text, refrain->size);
            return;
        }
    }
    lay(&refrains->board, refrains->first_small, before);
    learn(refrains, slot, before);
}

Event *refrains_take(Refrains *refrains, Reader *reader, const Board *board, size_t most) {
    const Span text = reader_pending(reader);
    refrains->reader = reader;
    refrains->text = text;
    refrains->board = *board;
    refrains->count = 0;
    for (bool more = true;
         more && refrains->count + LONGEST < most && refrains->first_small + LEAST_SMALL <= refrains->end;) {
        take_refrain(refrains);
        more = take_line(refrains, DISK_FIRST);
    }
    if (refrains->count == 0) {
        return NULL;
    }
    Event *event = reader_take(reader, text.size - refrains->text.size, refrains->count);
    memcpy(event->moves, refrains->moves, refrains->count * sizeof(Move));
    event->move_count = refrains->count;
    event->after = &refrains->board;
    return event;
}
