/* A wording in an unknown language teaches a few words: those that stand before its disk and its pegs. With
 * them, other lines in that language can be tested too. */
#ifndef HUGER_READ_NOTES_OWN_WORDS_H
#define HUGER_READ_NOTES_OWN_WORDS_H

#include "huger/read/moves/wording.h"

/* Returns their number. */
size_t own_words_find(const Pattern *pattern, OwnWord words[MAX_OWN_WORDS]);

#endif
