/* All that asks Linux for more than POSIX gives. Each call has plain POSIX beside it. */
#ifndef HUGER_BASE_SYSTEM_H
#define HUGER_BASE_SYSTEM_H

#include <stddef.h>

/* That this process may run on; at least 1. */
size_t system_cores(void);

#endif
