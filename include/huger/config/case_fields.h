/* The fields in an assignment's `input`, `args` and `call`, which tell a program its game.
 *
 * A field is a word in braces, and {{word}} stands for those braces themselves. Any other brace is plain
 * text, since statements have many. */
#ifndef HUGER_CONFIG_CASE_FIELDS_H
#define HUGER_CONFIG_CASE_FIELDS_H

#include "huger/replay/replay.h"

typedef enum { TOLD_SIZE, TOLD_PEGS, TOLD_START, TOLD_GOAL, TOLD_SPARE, TOLD_COUNT } ToldField;

typedef struct {
    Name values[TOLD_COUNT];
} CaseFields;

/* For the first run that the options expect. False, adding why, where its start or goal is no peg that has a
 * name; the other fields are then set all the same. */
bool case_fields_of(const ReplayOptions *game, CaseFields *fields, Buffer *why);

/* False, adding why, where the text has a field that there is not. */
bool fields_check(Span text, Buffer *why);
bool fields_name_a_peg(Span text);
/* Adds a text that has been checked, with its fields filled in. */
void fields_fill(Span text, const CaseFields *fields, Buffer *out);

/* Takes the next word off `args` into an emptied buffer. Blanks part the words, but within quotes. False at
 * the end, and where a quote is never closed, which leaves `rest` as it is. */
bool args_next_word(Span *rest, Buffer *word);

#endif
