/* Turns a tool's tables of options into getopt_long's. */
#ifndef HUGER_CLI_OPTIONS_H
#define HUGER_CLI_OPTIONS_H

#include "huger/cli/cli.h"

void options_gather(Cli *cli);

#endif
