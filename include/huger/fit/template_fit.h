/* Finds the phrases that would write some given texts, where it is known what each tells. */
#ifndef HUGER_FIT_TEMPLATE_FIT_H
#define HUGER_FIT_TEMPLATE_FIT_H

#include "huger/text/template.h"

enum { MAX_SPECIMENS = 64 };

typedef struct {
    Span text;
    Board board;
    Move move;
    bool runs_on; /* the phrase wrote only the start of the text */
    uint64_t step;
    uint64_t moves; /* of the run; 0 where that is not known */
} Specimen;

/* What texts may leave open. */
typedef struct {
    Field figure; /* for a number that is both the size and the total */
    Count spaces; /* that follow a field's padding; unless known, as many as are usual */
} Preference;

/* Sets one phrase of the template, and those of its states where it has none yet. False where nothing fits.
 */
bool template_fit(Template *template, Phrase phrase, const Names *names, const Specimen *specimens,
                  size_t count, Preference preferred);

#endif
