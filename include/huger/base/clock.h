/* Time that only runs forward. */
#ifndef HUGER_CLOCK_H
#define HUGER_CLOCK_H

#include <stdint.h>

int64_t clock_ms(void);

#endif
