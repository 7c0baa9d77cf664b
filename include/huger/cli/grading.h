/* The options for grading, which huger-check and huger-grade share. */
#ifndef HUGER_CLI_GRADING_H
#define HUGER_CLI_GRADING_H

#include "huger/cli/cli.h"

/* As typed. It starts zeroed. */
typedef struct {
    bool demands;
    bool waives;
    Aspects demanded;
    Aspects waived;
    Rubric points;
    const char *scoring;
    const char *audience;
} Grading;

extern const Option GRADING_OPTIONS[];

/* False, taking nothing, for an option that is not one of those. */
bool grading_take_option(Grading *grading, Cli *cli, int id, const char *argument);
/* Once `cli` is loaded: makes its config's rubric the one in force. */
void grading_settle(const Grading *grading, Cli *cli);

#endif
