/* Decides which peg each name stands for. */
#ifndef HUGER_READ_NAMES_PEG_NAMING_H
#define HUGER_READ_NAMES_PEG_NAMING_H

#include "huger/read/names/name_counts.h"

/* What is known of the pegs, beside the names that are used. */
typedef struct {
    size_t pegs;     /* 0 where the names may decide */
    bool are_labels; /* of states, which are printed in an order of their own */
} PegFacts;

/* Sets the peg names from left to right, their number, and what that order means. */
void peg_naming_arrange(const UsedNames *used, const ReadOptions *options, PegFacts facts, NameStyle *naming);

#endif
