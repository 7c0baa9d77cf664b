/* What every submission is held to. */
#ifndef HUGER_COURSE_MARKING_RULES_H
#define HUGER_COURSE_MARKING_RULES_H

#include "huger/check/checker.h"
#include "huger/config/config.h"

typedef struct {
    const Assignment *assignment;
    const FileSet *provided;
    CheckOptions check;
    size_t largest;        /* the place of the largest listed game */
    uint8_t unlisted_size; /* that a program with stored answers gets wrong; 0 for none */
    Buffer mentions;       /* the course's own commands and files, which may name a student's */
} MarkingRules;

/* All three must outlive the rules, and so must what the options point to. */
MarkingRules marking_rules_new(const Config *config, const FileSet *provided, const ReplayOptions *replay);
void marking_rules_free(MarkingRules *rules);

/* The games that a program is run on are numbered from 0: first the listed ones, and then any unlisted one.
 */
size_t rules_game_count(const MarkingRules *rules);
/* The options for an output that holds just that game. */
ReplayOptions rules_game(const MarkingRules *rules, size_t number);
/* Adds the assignment's `input`, `args` or `call`, or a part of it, with that game's values in its fields. */
void rules_fill_in(const MarkingRules *rules, size_t number, Span text, Buffer *out);
/* False, adding why, where the program is to be told a peg that has no name, or the call lacks quotes
 * around one. */
bool rules_check_fields(const MarkingRules *rules, Buffer *why);

#endif
