/* The fast path for moves in words. The text of a move that the parser has read becomes a mask, with holes
 * for its one-byte names and its counters, and text that fits a mask needs no parsing. It never diagnoses.
 */
#ifndef HUGER_READ_FAST_FAST_SENTENCES_H
#define HUGER_READ_FAST_FAST_SENTENCES_H

#include "huger/input/plain.h"
#include "huger/read/event.h"

enum { MAX_MASKS = 64, MASK_LANES = 8, NO_HOLE = UINT8_MAX };

/* Sixteen bytes, compared at once. */
typedef uint64_t Lane __attribute__((vector_size(16)));

typedef struct {
    Lane bits[MASK_LANES];
    Lane mask[MASK_LANES];
    Lane digits[MASK_LANES]; /* 6 in each byte that must be a digit */
    size_t size;
    size_t lines;
    size_t shape_number;
    bool starts_line;
    bool ends_line;
    uint8_t disk_at; /* the holes; NO_HOLE where `move` has the value */
    uint8_t from_at;
    uint8_t to_at;
    bool wide_disk; /* of two digits */
    Move move;
    uint8_t next; /* the one that followed it last */
} SentenceMask;

typedef struct {
    SentenceMask items[MAX_MASKS];
    size_t count; /* of all that were ever stored; the oldest make way */
    size_t last;
    uint8_t pegs[UINT8_MAX + 1];
    Disk disks[UINT8_MAX + 1];
    Disk tens[100];
} FastSentences;

/* A count of 0 empties the set. `event` holds one move with known names, and its spans are in `plain`'s text.
 */
void fast_sentences_store(FastSentences *masks, const Reading *reading, const Plain *plain,
                          const Event *event, bool starts_line);

/* The last two fields are as in ToldMoves. */
typedef struct {
    size_t count;
    size_t bytes;
    size_t lines_per_move;
    size_t shape_number;
} DecodedMoves;

/* Decodes up to `most` moves from the start of `text`. The set must not be empty. */
DecodedMoves fast_sentences_decode(FastSentences *masks, Span text, bool starts_line, Move *moves,
                                   size_t most);

#endif
