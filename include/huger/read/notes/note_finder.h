/* Finds the parts of a note in a clause. The parser decides which text is a clause, and puts the parts
 * together. */
#ifndef HUGER_READ_NOTES_NOTE_FINDER_H
#define HUGER_READ_NOTES_NOTE_FINDER_H

#include "huger/input/tokens.h"
#include "huger/read/notes/note.h"
#include "huger/read/reading.h"

/* Splits text for the functions below: each peg's name is one token, and the input's own words have their
 * senses. */
void note_split(Tokens *tokens, Span text, const Reading *reading);

/* The number that bare tuples give the first peg. The first tuple decides it for the rest. It starts zeroed.
 */
typedef struct {
    bool is_known;
    uint64_t first_peg;
} TupleNumbering;

/* Where a clause stands. */
typedef struct {
    bool is_heading;
    bool is_after_move; /* on the same line */
    bool is_one_of_several;
} TalkSetting;

/* What the text says of moves. Returns false where it tells several, and so should be cut into clauses. */
bool talk_find(Tokens text, const Reading *reading, TalkSetting setting, TupleNumbering *tuples,
               MoveTalk *talk);

/* Where a line stands. */
typedef struct {
    bool is_after_prompt; /* so that a lone number is the user's answer */
    bool is_after_moves;  /* so that words which are not known may label a count */
} CountSetting;

/* Finds the counts of moves in a line, and returns how many there are. */
size_t counts_find(Tokens line, CountSetting setting, StatedCount counts[MAX_COUNTS_IN_NOTE]);

/* The size that the text names, as in "3 disks" or "n = 3"; or NULL. */
const Token *size_find(Tokens text);

/* Sets the note's size, board, ink and names. `tokens` are those of `text`. The talk and counts must be set.
 */
void note_describe(Span text, Tokens tokens, const Reading *reading, Note *note);

#endif
