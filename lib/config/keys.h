/* The config's vocabulary, shared by its parser and its writer. Lists end in NULL. */
#ifndef HUGER_CONFIG_KEYS_H
#define HUGER_CONFIG_KEYS_H

#include "huger/config/config.h"

extern const char *const ASSIGNMENT_KEYS[]; /* by Assigned */
extern const char *const CASE_KEYS[];       /* by CaseKey, then the size */
extern const char *const NAME_LIST_KEYS[];  /* by NameListKind */
extern const char *const TRANSCRIPT_KEYS[]; /* by Phrase, then two more */
extern const char *const MOMENT_WORDS[];    /* by Moment */
extern const char *const NAMING_WORDS[];    /* by Naming */
extern const char *const CHARSET_WORDS[];   /* by Charset */
extern const char *const COLOUR_KEYS[];     /* by Ink, then "hanoi" */
extern const char *const CHARACTER_KEYS[];  /* by BoardPart */

/* What parts the items of the key's list, as it is stored. */
const char *assigned_list_separator(Assigned key);

/* Where a list's name number `index`, from 0, is kept. */
const Name *listed_name(const Names *names, NameListKind kind, size_t index);
size_t list_capacity(NameListKind kind);

#endif
