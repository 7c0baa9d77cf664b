/* Drivers, for assignments that ask for a function. Each runs one statement against the student's code, and
 * keeps their own main and test code from running or printing. */
#ifndef HUGER_SANDBOX_DRIVERS_H
#define HUGER_SANDBOX_DRIVERS_H

#include "huger/sandbox/language.h"

void write_c_driver(const DriverOrder *order, FileSet *files);
void write_cpp_driver(const DriverOrder *order, FileSet *files);
void write_java_driver(const DriverOrder *order, FileSet *files);
void write_python_driver(const DriverOrder *order, FileSet *files);

#endif
