/* Builds a student's program in their folder. */
#ifndef HUGER_COURSE_MARKING_BUILDING_H
#define HUGER_COURSE_MARKING_BUILDING_H

#include "huger/course/marking/marking.h"
#include "huger/sandbox/sources.h"

/* A submission as a program in one language. */
typedef struct {
    const char *folder;
    const MarkingRules *rules;
    const Marker *marker;
    const Language *language; /* that the assignment names for it, or NULL */
    Sources sources;
} Project;

/* Copies the course's files over the student's. Sets errno. */
bool add_provided_files(const char *folder, const FileSet *provided);
/* Lets the sandbox's user work in it. Sets errno. */
bool give_to_sandbox(const char *folder, const Sandbox *sandbox);

/* Adds, each after a blank, the programs that the assignment's commands start for work in this language,
 * which may be NULL. The one that builds is first. */
void add_tool_names(Buffer *names, const Assignment *assignment, const Language *language);

/* A command with the limits of a build. */
Command command_with_build_limits(const Project *project, const char *script, char *const *arguments);

/* Builds the program that starts in `entry`, or whose driver calls that file. Returns the paths of what was
 * built, in a list that ends in NULL. Otherwise fails the mark with the errors of the first try, and returns
 * NULL. */
char **project_build(const Project *project, const SourceFile *entry, Mark *mark);
void paths_free(char **paths);

#endif
