/* The config's larger sections. Each parser takes the walker's current value. */
#ifndef HUGER_CONFIG_SECTIONS_H
#define HUGER_CONFIG_SECTIONS_H

#include "huger/config/config.h"
#include "walker.h"

void parse_names(Walker *walker, Config *config);
void parse_transcript(Walker *walker, Template *template);
void parse_assignment(Walker *walker, Assignment *assignment);
void parse_visuals(Walker *walker, Visuals *visuals);

void write_assignment(Buffer *out, const Assignment *assignment);
/* Plain words go bare; anything else is quoted, so that YAML reads it back as it is. */
void write_scalar(Buffer *out, const Name *name);
/* The key and its value, with no indent and no newline. */
void write_phrase_key(Buffer *out, const Template *template, Phrase phrase);
/* As a mapping on one line. */
void write_case(Buffer *out, const AssignedCase *game);

#endif
