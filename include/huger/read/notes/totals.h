/* Finds a stated total of moves in text that is no move. */
#ifndef HUGER_READ_NOTES_TOTALS_H
#define HUGER_READ_NOTES_TOTALS_H

#include "huger/input/tokens.h"
#include "huger/read/event.h"

/* The size that the text names, as in "3 disks" or "n = 3"; or NULL. */
const Token *total_find_size(Tokens text);

/* A total ends in its number, or has a word for moves after it. `asked` where the line before was a prompt,
 * and `closing` where moves came before, so that words which are not known may label it. */
Total total_find(Tokens text, bool asked, bool closing);

#endif
