/* cmocka, and the headers that it needs before it. */
#ifndef HUGER_TESTING_H
#define HUGER_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
