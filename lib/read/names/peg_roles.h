/* Puts pegs in order by what their names mean. */
#ifndef HUGER_READ_NAMES_PEG_ROLES_H
#define HUGER_READ_NAMES_PEG_ROLES_H

#include "huger/text/names.h"

/* Each returns false, and changes nothing, where the names do not say their order in that way. */

/* Names such as "src", "aux" and "dest", or S, A and D, go in the order source, helpers, target. */
bool peg_roles_sort(Name *names, size_t count);

/* Three names such as L, M and R are an order only together: R alone may be red. */
bool peg_trio_sort(Name *names, size_t count);

#endif
