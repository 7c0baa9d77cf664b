/* Finds a stated total of moves in a line that is no move. */
#ifndef HUGER_TOTALS_H
#define HUGER_TOTALS_H

#include "huger/reader.h"

/* What a line makes of a lone number on the next. */
typedef enum { LEAD_NONE, LEAD_PROMPT, LEAD_TOTAL } Lead;

Lead totals_lead(Span text);

/* True for a line that is one number, in `digits`. */
bool totals_is_lone_number(Span text, Span *digits);

bool totals_find(Span text, Lead lead, Total *total);

/* For a line that totals_find makes nothing of: its only number, which may be a total in another language. */
bool totals_guess(Span text, Total *total);

#endif
