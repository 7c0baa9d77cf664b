/* Decides which peg and which disk each name stands for. */
#ifndef HUGER_READ_NAMES_NAMING_H
#define HUGER_READ_NAMES_NAMING_H

#include "huger/read/names/name_counts.h"

/* Sets the reading's peg names, from left to right, their number and whether that order means anything. */
void naming_arrange_pegs(const UsedNames *used, const ReadOptions *options, Reading *reading);

/* Sets the puzzle, where the options leave it open, and the names of Hanoi's disks. */
void naming_arrange_disks(const UsedNames *used, const ReadOptions *options, Reading *reading);

/* True where the moves say "left" and "right" of the source, and name no peg. */
bool naming_finds_turns(const UsedNames *used);

/* Puts names of one series in its order. False, changing nothing, for any others. */
bool naming_sort(Name *names, size_t count);

/* True where further moves could not change the order of the pegs. */
bool naming_is_settled(const UsedNames *used, const Reading *reading);

/* True for names of one series, close enough together to share a board: A and C, 1 and 3, left and right. */
bool naming_are_neighbours(Span a, Span b);

/* True near the start of a series, or its end for X, Y and Z, where programs take their pegs' names from. */
bool naming_is_usual(Span name);

/* False, changing nothing, unless Hanoi's disks go by their usual numbers. */
bool naming_start_disks_at_zero(Names *names);

#endif
