/* The YAML config that the tools share; huger-config(5) specifies it. */
#ifndef HUGER_CONFIG_H
#define HUGER_CONFIG_H

#include "huger/check/verdict.h"
#include "huger/config/assignment.h"
#include "huger/render/visuals.h"
#include "huger/replay/sample.h"

enum { MAX_CONFIG_BYTES = 1 << 20, MAX_POINTS = 1000000 };

typedef enum { LIST_PEGS, LIST_BLACK, LIST_GARNET, LIST_HANOI, LIST_COUNT } NameListKind;

typedef struct {
    Naming naming;
    size_t count; /* of a NAMING_LIST */
} NameList;

typedef struct {
    uint32_t max_disks;
    Names names;
    NameList lists[LIST_COUNT]; /* how the names were given */
    bool names_pegs;            /* the file has that key */
    Template transcript;
    Visuals visuals;
    Rubric rubric;
    bool audience_given;
    Assignment assignment;
} Config;

void config_default(Config *config);

/* Changes what the text sets. Otherwise adds why not, gives the line, and returns false. */
bool config_parse(Span text, Config *config, uint64_t *line, Buffer *why);

/* A commented file that parses back to the same config. */
void config_write(Buffer *out, const Config *config);

/* A short file with what was learned from a sample. The other keys that an assignment needs are comments. */
void config_write_learned(Buffer *out, const Learned *learned);

/* Points as people type them, such as 40 or 12.5. */
bool config_parse_points(Span text, double *points);

#endif
