/* One way that a program words a move: a group of rows, and the role of each column. */
#ifndef HUGER_WORDING_H
#define HUGER_WORDING_H

#include "huger/pattern.h"
#include "peg_pair.h"

typedef enum {
    ROLE_FROM = PIECE_FROM,
    ROLE_TO = PIECE_TO,
    ROLE_DISK = PIECE_DISK,
    ROLE_STEP = PIECE_STEP,
    ROLE_ANY = PIECE_ANY,
    ROLE_WORDING = PIECE_WORDING,
    ROLE_HELPER
} Role;

enum { NO_COLUMN = MAX_COLUMNS };

typedef struct {
    Group group;
    bool is_move; /* pegs were found; nothing below is set otherwise */
    uint8_t roles[MAX_COLUMNS];
    size_t from; /* NO_COLUMN where only the disk says where a move starts */
    size_t to;
    size_t disk;
    size_t loose_words; /* words that vary for no reason found */
    bool cued;
    bool disk_cued;
    bool has_helper;
    bool narrates;
    bool ambiguous;
    bool drawn;    /* its rows are part of a picture */
    bool credible; /* a move, and surely enough to be the main one */
} Wording;

Wording wording_fit(const Columns *columns, const Tally *known_pegs, const Names *names);

void wording_tally_pegs(const Wording *wording, Tally *pegs);

/* False where it is too long for a pattern. */
bool wording_to_pattern(const Wording *wording, PatternUse use, Pattern *pattern);

#endif
