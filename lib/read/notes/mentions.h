/* The pegs, disks and numbers that any text names, whatever its wording. */
#ifndef HUGER_READ_NOTES_MENTIONS_H
#define HUGER_READ_NOTES_MENTIONS_H

#include "huger/read/notes/note_finder.h"

enum { MAX_MENTIONS = 4 };

typedef struct {
    uint8_t peg; /* PEG_NONE where something else stands in a peg's place */
    Senses role; /* one of SENSES_OF_DIRECTION, or 0 */
} Mention;

typedef struct {
    Mention pegs[MAX_MENTIONS];
    size_t count; /* MAX_MENTIONS means that many or more */
    bool points;  /* with an arrow or a word such as "to", and not with labels such as "target" alone */
    Disk disk;
    const Token *amount; /* the 3 of "3 disks" */
    const Token *step;   /* the 4 of "step 4" */
    const Token *number; /* the 4 of "move 4", or else the first that nothing labels */
} Mentions;

Mentions mentions_find(Tokens text, const Reading *reading);

#endif
