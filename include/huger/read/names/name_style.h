/* What an input calls its pegs and its disks, and so which game it plays. */
#ifndef HUGER_READ_NAMES_NAME_STYLE_H
#define HUGER_READ_NAMES_NAME_STYLE_H

#include "huger/text/names.h"

typedef enum {
    PEGS_IN_ORDER,        /* the names were given, or can be put in order in only one way */
    PEGS_IN_LIKELY_ORDER, /* they fit another order too, as 1 and 2 alone fit both 0, 1, 2 and 1, 2, 3 */
    PEGS_BY_ROLE,         /* they say which is the source, the helper and the target */
    PEGS_UNORDERED        /* peg 0 is the first move's source, and the order of the rest means nothing */
} PegOrder;

typedef enum {
    DISKS_AS_CONFIGURED, /* by the config's names, which are usually numbers from 1 */
    DISKS_FROM_ZERO,
    DISKS_BY_SIZE_WORDS, /* such as "small", "medium" and "large" */
    DISKS_BY_FIRST_MOVE  /* their names have no order, so the first one moved is the smallest */
} DiskOrder;

typedef struct {
    Puzzle puzzle;
    Names names;      /* as this input spells them */
    bool keeps_forms; /* the config has names that NFKC would change, so text is not folded */
    uint8_t pegs;
    uint8_t named_pegs; /* at least `pegs`: names past those are known to be no peg of the game */
    PegOrder peg_order;
    DiskOrder disk_order;
    bool turns; /* a move's target is "left" or "right" of its source, round the board */
} NameStyle;

/* A peg that the input never names is called by this mark. */
enum { UNSEEN_PEG_MARK = '?' };

/* Changes nothing, unless Hanoi's disks go by their usual numbers. */
void naming_count_disks_from_zero(NameStyle *naming);

/* As name_find, but "Peg B" also finds "B", and the other way round, where just one name fits. */
int name_find_loosely(const Name *names, size_t count, Span name);

/* The disk that this input calls by a number, or DISK_UNKNOWN. */
static inline Disk naming_disk_numbered(const NameStyle *naming, uint64_t number) {
    if (number > MAX_DISKS) {
        return DISK_UNKNOWN;
    }
    const Name name = name_in_series(NAMING_NUMBERS, (uint32_t)number);
    return names_find_disk(&naming->names, naming->puzzle, name_span(&name));
}

#endif
