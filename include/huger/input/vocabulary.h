/* The words whose meaning the reader knows. A wording can be learned without them, but it is then read source
 * first, and its headings and totals go unrecognised.
 *
 * To teach the reader another word, add it in small letters to its sense's row of VOCABULARY, in
 * vocabulary.c.
 */
#ifndef HUGER_INPUT_VOCABULARY_H
#define HUGER_INPUT_VOCABULARY_H

#include "huger/base/span.h"

enum {
    SENSE_FROM = 1 << 0, /* these three stand before a peg */
    SENSE_TO = 1 << 1,
    SENSE_VIA = 1 << 2,
    SENSE_FROM_AFTER = 1 << 3, /* these two stand after one */
    SENSE_TO_AFTER = 1 << 4,
    SENSE_BETWEEN = 1 << 5,
    SENSE_SOURCE = 1 << 6, /* these four name a peg, and the first three may also label one */
    SENSE_HELPER = 1 << 7,
    SENSE_TARGET = 1 << 8,
    SENSE_PLACE = 1 << 9,
    SENSE_PEG = 1 << 10,
    SENSE_DISK = 1 << 11,
    SENSE_DISKS = 1 << 12,
    SENSE_RANK = 1 << 13, /* tells one disk from another */
    SENSE_SIZE = 1 << 14, /* of the game */
    SENSE_STEP = 1 << 15,
    SENSE_MOVE = 1 << 16,  /* the verb, in any form */
    SENSE_MOVES = 1 << 17, /* what a count of moves is counted in: "steps" and "cost" too */
    SENSE_TOTAL = 1 << 18,
    SENSE_SHORTEST = 1 << 19,
    SENSE_OTHER = 1 << 20, /* its number is no disk, peg or count of moves */
    SENSE_NARRATION = 1 << 21,
    SENSE_DOUBT = 1 << 22, /* what follows may not have happened */
    SENSE_IS = 1 << 23,
    SENSE_ON = 1 << 24,
    SENSE_EMPTY = 1 << 25,
    SENSE_UNSET = 1 << 26, /* what a program prints where it meant a value */
    SENSE_PROMPT = 1 << 27,
    SENSE_FILLER = 1 << 28,  /* may stand between a word and the name that it introduces */
    SENSE_REFUSAL = 1 << 29, /* beside a move, it says that the move is not made */
    SENSE_OR = 1 << 30,
    SENSES_OF_ROLE = SENSE_SOURCE | SENSE_HELPER | SENSE_TARGET,
    SENSES_OF_DIRECTION = SENSE_FROM | SENSE_TO | SENSE_VIA
};

typedef uint32_t Senses;

/* In any letter case. In a script with no spaces, the senses of all the known words inside it. */
Senses word_senses(Span word);

/* True for a word that can stand in a count's label and leave it meaning all the moves, as "made" does. */
bool word_goes_with_moves(Span word);

/* True for a word such as "was", after which a peg may be where the disk used to be. */
bool word_tells_of_the_past(Span word);

/* True for a word that may mean several disks together, as in "the tower from A". */
bool word_is_tower(Span word);

/* How large a disk of this name is, or -1 for a word that does not say. Words that mean the same are equal.
 */
int word_size(Span word);

typedef enum { SIDE_LEFT, SIDE_MIDDLE, SIDE_RIGHT, SIDE_NONE } Side;

extern const char *const SIDE_NAMES[SIDE_NONE];
Side word_side(Span word);

/* The roles that a peg's one-letter name may stand for, as S does for SENSE_SOURCE. */
Senses initial_senses(char letter);

/* Three names of pegs, from left to right. */
typedef struct {
    const char *words[3];
} WordTrio;

/* The last has no words. */
extern const WordTrio PEG_TRIOS[];

/* True for what a shell or a runtime prints when a program runs out of stack. */
bool text_tells_of_crash(Span text);

enum { CUE_REACH = 3 }; /* how many words may stand between one for direction and its peg */

/* The direction that a word gives the peg after it: "target: C" is "to C". */
static inline Senses senses_direction(Senses senses) {
    if (senses & (SENSE_TO | SENSE_TARGET)) {
        return SENSE_TO;
    }
    if (senses & (SENSE_FROM | SENSE_SOURCE)) {
        return SENSE_FROM;
    }
    return (senses & (SENSE_VIA | SENSE_HELPER)) ? SENSE_VIA : 0;
}

/* True for Chinese, Japanese and Korean. */
bool is_unspaced_script(Span word);

#endif
