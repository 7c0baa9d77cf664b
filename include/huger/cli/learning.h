/* huger-check --learn. */
#ifndef HUGER_CLI_LEARNING_H
#define HUGER_CLI_LEARNING_H

#include "huger/cli/grader.h"

/* Writes the config that the sample at this path follows, once the sample has passed under that config.
 * Otherwise complains, and returns false. */
bool grader_learn(Grader *grader, const char *path);

#endif
