#include "huger/replay/fast/fast_repeats.h"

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
} Repeat;

struct FastRepeats {
    uint32_t first_small; /* disks from this id on count as small */
    uint32_t end;         /* the id after the smallest disk's */
    size_t heard_count;
    SmallDisks before[SLOTS]; /* a hash table, at most half full */
    Repeat heard[SLOTS];

    /* What is being taken. */
    const Reader *reader;
    Span text;
    Board board;
    size_t count;
    Move moves[BATCH_MOVES];
};

FastRepeats *fast_repeats_new(Game game) {
    FastRepeats *repeats = memory_zeroed(1, sizeof *repeats);
    repeats->end = game_largest_disk(game) + game_disk_count(game);
    repeats->first_small = repeats->end - MIN(game_disk_count(game), MOST_SMALL);
    return repeats;
}

/* Takes the small disks off the board. `lay` puts them back. */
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
static bool take_line(FastRepeats *repeats, uint32_t largest) {
    Span rest = repeats->text;
    Move *move = &repeats->moves[repeats->count];
    if (!reader_decode_line(repeats->reader, &rest, move) || move->disk < largest) {
        return false;
    }
    const bool names_top_disk = move->disk == board_top(&repeats->board, move->from);
    if (!names_top_disk || board_move(&repeats->board, move->from, move->to, &move->disk) != RULE_KEPT) {
        return false;
    }
    repeats->text = rest;
    repeats->count++;
    return true;
}

/* Plays the small disks' moves by the rule, and keeps them in a free slot. */
static void learn(FastRepeats *repeats, size_t slot, SmallDisks before) {
    const char *text = repeats->text.data;
    const size_t first = repeats->count;
    Repeat *repeat = &repeats->heard[slot];
    for (repeat->count = 0; take_line(repeats, repeats->first_small);) {
        if (++repeat->count == LONGEST) { /* fewer disks have shorter repeats */
            repeats->first_small += puzzle_disks_per_size(repeats->board.game.puzzle);
            return;
        }
    }
    /* One that the text's start or end has cut will not come again. */
    if (first == 0 || repeat->count == 0 || repeats->text.size < PLAIN_LINE_BYTES) {
        return;
    }
    repeat->size = (size_t)(repeats->text.data - text);
    memcpy(repeat->text, text, repeat->size);
    memcpy(repeat->moves, repeats->moves + first, repeat->count * sizeof(Move));
    repeat->after = lift(&repeats->board, repeats->first_small);
    lay(&repeats->board, repeats->first_small, repeat->after);
    repeats->before[slot] = before;
    if (++repeats->heard_count == SLOTS / 2) {
        memset(repeats->before, 0, sizeof repeats->before);
        repeats->heard_count = 0;
    }
}

static void take_repeat(FastRepeats *repeats) {
    const SmallDisks before = lift(&repeats->board, repeats->first_small);
    size_t slot = (size_t)(before * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS));
    for (; repeats->before[slot] != 0; slot = (slot + 1) % SLOTS) {
        const Repeat *repeat = &repeats->heard[slot];
        if (repeats->before[slot] == before &&
            span_equal(span_head(repeats->text, repeat->size), (Span){repeat->text, repeat->size})) {
            lay(&repeats->board, repeats->first_small, repeat->after);
            memcpy(repeats->moves + repeats->count, repeat->moves, repeat->count * sizeof(Move));
            repeats->count += repeat->count;
            repeats->text = span_after(repeats->text, repeat->size);
            return;
        }
    }
    lay(&repeats->board, repeats->first_small, before);
    learn(repeats, slot, before);
}

Event *fast_repeats_take(FastRepeats *repeats, Reader *reader, const Board *board, size_t most) {
    const Span text = reader_pending(reader);
    repeats->reader = reader;
    repeats->text = text;
    repeats->board = *board;
    repeats->count = 0;
    while (repeats->count + LONGEST < most && repeats->first_small + LEAST_SMALL <= repeats->end) {
        take_repeat(repeats);
        if (!take_line(repeats, DISK_FIRST)) {
            break;
        }
    }
    if (repeats->count == 0) {
        return NULL;
    }
    Event *event =
        reader_take_moves(reader, text.size - repeats->text.size, repeats->moves, repeats->count, 1);
    event->moves.after = &repeats->board;
    return event;
}
