/* Which moves a variant allows, as text: adjacent, cyclic, or a list such as 0-1,1-2,2-0. */
#ifndef HUGER_TEXT_ALLOWANCE_H
#define HUGER_TEXT_ALLOWANCE_H

#include "huger/base/buffer.h"
#include "huger/board/disk.h"

typedef enum { ALLOW_UNSET, ALLOW_ADJACENT, ALLOW_CYCLIC, ALLOW_LISTED } AllowanceKind;

/* The two names hold for any number of pegs, which may not be known yet. */
typedef struct {
    AllowanceKind kind;
    MoveSet listed;
} Allowance;

/* A list may name so many pegs. False, adding why, for a bad one. */
bool allowance_parse(Span text, uint32_t pegs, Allowance *allowance, Buffer *why);
MoveSet allowance_barred(Allowance allowance, uint32_t pegs);

/* The moves that the game allows, as a list. */
void allowance_write(Buffer *out, Game game);

#endif
