/* Decides which disk each name stands for. */
#ifndef HUGER_READ_NAMES_DISK_NAMING_H
#define HUGER_READ_NAMES_DISK_NAMING_H

#include "huger/read/names/name_counts.h"

/* Sets the puzzle, where the options leave it open, and the names of Hanoi's disks. */
void disk_naming_arrange(const NameCounts *counts, const ReadOptions *options, NameStyle *naming);

#endif
