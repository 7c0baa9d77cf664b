#include "keys.h"

#include <stdlib.h>

const char *const NAME_LIST_KEYS[] = {"pegs", "black", "garnet", "hanoi", NULL};
const char *const ASSIGNMENT_KEYS[] = {
    "puzzle",  "sizes",  "cases", "pegs",  "start",    "goal",    "allow",     "pattern",  "skip",
    "require", "ignore", "shows", "title", "language", "sources", "provided",  "solution", "build",
    "run",     "input",  "args",  "call",  "feed",     "seconds", "memory_mb", "tests",    NULL};
const char *const CASE_KEYS[] = {"pegs", "start", "goal", "allow", "n", NULL};
const char *const TRANSCRIPT_KEYS[] = {
    "start",         "move",  "end",       "peg",    "disk", "between_pegs",
    "between_disks", "empty", "top_first", "indent", NULL};
const char *const MOMENT_WORDS[] = {"start", "moves", "end", NULL};
const char *const NAMING_WORDS[] = {"letters", "lowercase", "numbers", NULL};
const char *const CHARSET_WORDS[] = {"unicode", "ascii", NULL};
const char *const COLOUR_KEYS[] = {"black", "garnet",     "peg",  "highlight", "success",
                                   "error", "background", "text", "hanoi",     NULL};
const char *const CHARACTER_KEYS[] = {"black", "garnet", "hanoi", "peg", "base", NULL};

bool config_parse_points(Span text, double *points) {
    const Name number = name_of(text);
    char *end = NULL;
    *points = strtod(number.text, &end);
    return text.size > 0 && strspn(number.text, "0123456789.") == text.size && *end == '\0' &&
           *points <= MAX_POINTS;
}

const char *assigned_list_separator(Assigned key) {
    return key == ASSIGNED_SOURCES || key == ASSIGNED_PATTERN || key == ASSIGNED_SKIP ? "\n" : ",";
}

const Name *listed_name(const Names *names, NameListKind kind, size_t index) {
    const uint32_t number = (uint32_t)index + 1;
    if (kind == LIST_PEGS) {
        return &names->pegs[index];
    }
    return kind == LIST_HANOI
               ? &names->disks[PUZZLE_HANOI][hanoi_disk(number)]
               : &names->disks[PUZZLE_HUGER]
                              [huger_disk(number, kind == LIST_BLACK ? COLOUR_BLACK : COLOUR_GARNET)];
}

size_t list_capacity(NameListKind kind) {
    return kind == LIST_PEGS ? MAX_PEGS : kind == LIST_HANOI ? MAX_DISKS : MAX_DISKS / 2;
}
