/* Bare numbers in brackets, such as [1, 0, 2]. That is how a move is written when no wording is asked for,
 * whatever the pegs were called before. */
#ifndef HUGER_READ_NOTES_TUPLES_H
#define HUGER_READ_NOTES_TUPLES_H

#include "huger/read/notes/note_finder.h"

enum { LONGEST_TUPLE = 3 };

/* FROM TO, or DISK FROM TO. */
typedef struct {
    uint64_t values[LONGEST_TUPLE];
    size_t size;
} Tuple;

/* How many tuples the text has. That is 0 unless all its brackets hold one, and all are of one size. */
size_t tuples_find(Tokens text, Tuple *last);

MoveTalk tuple_talk(const Tuple *tuple, const NameStyle *naming, bool is_one_of_several,
                    TupleNumbering *numbering);

#endif
