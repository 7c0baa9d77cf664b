/* The config's larger sections. Each takes the walker's current value. */
#ifndef HUGER_CONFIG_SECTIONS_H
#define HUGER_CONFIG_SECTIONS_H

#include "huger/config/config.h"
#include "walker.h"

void parse_names(Walker *walker, Config *config);
void parse_transcript(Walker *walker, Template *template);
void parse_assignment(Walker *walker, Assignment *assignment);
void parse_visuals(Walker *walker, Visuals *visuals);

void write_assignment(Buffer *out, const Assignment *assignment);
/* As a mapping on one line. */
void write_case(Buffer *out, const AssignedCase *game);

#endif
