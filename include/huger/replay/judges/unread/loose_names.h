/* Where no move was read, this tells whether the text could hold some all the same, in a wording that we do
 * not know. */
#ifndef HUGER_REPLAY_JUDGES_UNREAD_LOOSE_NAMES_H
#define HUGER_REPLAY_JUDGES_UNREAD_LOOSE_NAMES_H

#include "huger/replay/run.h"

enum { REMEMBERED_WORDS = 251 };

/* A zeroed one is ready for use. All but the words start over at each move. */
typedef struct {
    uint64_t names; /* that could be pegs */
    KeptLine first_names;
    KeptLine first_possible_move;
    uint64_t words[REMEMBERED_WORDS]; /* a hash table of unknown ones, in which the latest wins */
} NameTally;

/* Takes an EVENT_TEXT with words. */
void name_tally_take(NameTally *tally, const Reading *reading, const Event *event);
void name_tally_pass_over(NameTally *tally);

/* A line that could be a move, or the first of text that has names enough for the whole game; or NULL. */
const KeptLine *name_tally_possible_move(const NameTally *tally, Game game);

#endif
