/* Sizes, as they are typed on a command line or fed to a student's program. */
#ifndef HUGER_SIZES_H
#define HUGER_SIZES_H

#include "huger/config/config.h"
#include "huger/input/source.h"

/* False, adding why, unless the config allows a game of this many pegs and this size. */
bool sizes_allow(const Config *config, Game game, Buffer *why);

/* Sets the game's size, where the word is one that sizes_allow allows. Otherwise adds why not. */
bool sizes_parse(const Config *config, Span word, Game *game, Buffer *why);

/* The next word between blanks, commas, semicolons and # comments; empty at the end. It waits for no more
 * than the byte after the word, and cuts a word that is longer than a name may be. */
Span sizes_next_word(Source *source);

#endif
