/* Positions as text, such as A,1,B,2// and 3/2,1/, always in the default names. */
#ifndef HUGER_POSITION_H
#define HUGER_POSITION_H

#include "huger/base/buffer.h"
#include "huger/board/board.h"

void position_write(Buffer *out, const Board *board);

/* A new string. */
char *position_text(const Board *board);

/* Tells a position from the name of a peg. */
bool position_is_meant(Span text);

/* Huger where the position has a letter in it, else Hanoi. */
Puzzle position_puzzle(Span text);

/* The text gives the size and the number of pegs. For an illegal position, adds why and returns false. */
bool position_parse(Span text, Puzzle puzzle, Board *board, Buffer *why);

#endif
