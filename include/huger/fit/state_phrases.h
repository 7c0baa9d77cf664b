/* Turns what was fitted of a state into a template's phrases. */
#ifndef HUGER_FIT_STATE_PHRASES_H
#define HUGER_FIT_STATE_PHRASES_H

#include "huger/text/template.h"

/* Stands for one peg's disks in a phrase that is being fitted. */
enum { DISKS_MARK = 1 };

/* Sets the phrase to `middle`, with some text on each side. What is too long for a phrase is cut off. */
void state_phrase_set(Template *template, Phrase phrase, Span before, const char *middle, Span after);

static inline bool state_phrases_are_known(const Template *template) {
    return (template->given >> PHRASE_PEG & 1) != 0;
}

/* Moves what stands around the phrase's marks into the template's phrases for pegs, and leaves {state} in its
 * place. One mark stands for all the pegs. False where those phrases would not be valid. */
bool state_phrases_part(Template *template, const Names *names, size_t pegs, const int32_t *widths,
                        Buffer *phrase);

#endif
