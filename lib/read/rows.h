/* Cuts a window into rows of tokens, each of which may be one move, and groups the rows by shape. */
#ifndef HUGER_ROWS_H
#define HUGER_ROWS_H

#include "tokens.h"

enum { MAX_COLUMNS = 64 };

typedef enum {
    FRAME_LINES,
    FRAME_BRACKETS,   /* the innermost ones, over any number of lines */
    FRAME_SEPARATORS, /* between commas, semicolons or bars */
    FRAME_BLANKS,
    FRAME_LEADING_WORD, /* from one time that the commonest word comes up to the next */
    FRAME_COUNT
} Framing;

typedef struct {
    Token *tokens;
    size_t count;
} Tokens;

typedef struct {
    const Token *tokens;
    uint32_t count;
    uint32_t index;       /* its place in the window */
    const Token *heading; /* the row before it */
    uint32_t heading_count;
    uint64_t key; /* equal for the rows of one group */
} Row;

/* Rows of one length, in the window's order. */
typedef struct {
    Row *rows;
    size_t count;
} Group;

/* Each of `names` is one token wherever it stands, even inside a word. The caller frees `tokens`. */
Tokens tokens_of(Span window, Grain grain, const Name *names, size_t name_count);

/* All rows, sorted so that group_next can take them apart. The caller frees `rows`. */
Group rows_of(Tokens tokens, Framing framing);

/* Sorts rows by their keys, after the caller has changed those. */
void group_sort(Group rows);

/* Takes the leading rows that share a key off `rows`; false when none are left. */
bool group_next(Group *rows, Group *group);

Span row_text(const Row *row);

/* True where the tokens describe work rather than report a move: "Solving", "3 disks", hanoi(...). */
bool tokens_narrate(const Token *tokens, size_t count);

#endif
