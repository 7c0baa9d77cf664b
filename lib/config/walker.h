/* Steps through libyaml's events, taking only the shapes that are asked for. So depth is bounded by the
 * config's own, and aliases never expand. Every call returns false once anything has been refused. */
#ifndef HUGER_CONFIG_WALKER_H
#define HUGER_CONFIG_WALKER_H

#include <yaml.h>

#include "huger/base/buffer.h"

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    Span text;
    const char *key; /* the last one taken */
    Buffer *why;
    uint64_t line;
    bool failed;
} Walker;

/* Moves to the document's root. False for an empty document too. */
bool walker_open(Walker *walker, Span text, Buffer *why);
/* Refuses a second document. Returns true where all was well. */
bool walker_close(Walker *walker);

/* Always false. The message is about the current event, and the key is put before it. */
bool walker_refuse(Walker *walker, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The same for a message about an earlier line. */
bool walker_refuse_at(Walker *walker, uint64_t line, const char *why);
/* Of the current event. */
uint64_t walker_line(const Walker *walker);

/* In a mapping, moves to the next key's value and gives the key's place in `keys`. `seen` starts at 0. */
bool walker_next_key(Walker *walker, const char *const *keys, uint32_t *seen, int *key);
/* True for YAML's null, however it is spelled. */
bool walker_is_empty(const Walker *walker);
bool walker_is_list(const Walker *walker);
bool walker_is_mapping(const Walker *walker);
/* In a list, moves to the next item. */
bool walker_next_item(Walker *walker);

/* These take the current value. */
bool walker_text(Walker *walker, Span *text);
bool walker_number(Walker *walker, uint32_t least, uint32_t most, uint32_t *number);
bool walker_choice(Walker *walker, const char *const *choices, int *choice);
bool walker_flag(Walker *walker, bool *flag);

#endif
