/* A state's layout as it was fitted to an input: the words and marks that every state has, which are its
 * anchors, and the places among them where each peg's disks stand. Space does not count. */
#ifndef HUGER_READ_STATES_LAYOUT_H
#define HUGER_READ_STATES_LAYOUT_H

#include "huger/base/span.h"
#include "huger/board/disk.h"

enum { MAX_ANCHORS = 64, MAX_LOOSE = 24, MAX_LAYOUTS = 24, NO_ANCHOR = UINT8_MAX };

/* Words and marks are kept as hashes. A place is the number of anchors before it. */
typedef struct {
    uint32_t anchors[MAX_ANCHORS];
    uint32_t loose[MAX_LOOSE]; /* come and go with the disks, as a comma or "empty" does */
    uint64_t joined;           /* a bit for each anchor that the next follows at once */
    uint8_t loose_count;
    uint8_t pegs;
    uint8_t lines;                     /* 1, or one for each peg */
    uint8_t line_starts[MAX_PEGS + 1]; /* among the anchors */
    uint8_t places[MAX_PEGS];
    uint8_t labels[MAX_PEGS]; /* an anchor for each, or NO_ANCHOR */
    int8_t height_offset;     /* from a peg's place to that of its height; 0 for none */
    bool lettered;            /* as Huger's black disks are */
} StateLayout;

/* A line as a layout has it, by place and by anchor from its own first. */
typedef struct {
    const char *start; /* after any prompt or move */
    Span places[MAX_ANCHORS + 1];
    uint8_t names[MAX_ANCHORS + 1]; /* how many stand there */
    Span anchors[MAX_ANCHORS];
} LaidOut;

static inline uint32_t layout_hash(Span run) {
    return (uint32_t)(span_hash(0, run) * UINT64_C(0x9e3779b97f4a7c15) >> 32) | 1;
}

/* True for a run of glyphs that may be disks. */
bool layout_is_name(Span run, bool lettered);
bool layout_is_loose(const StateLayout *layout, uint32_t hash);
/* True where the text ends in line number `line` of a state. */
bool layout_match(const StateLayout *layout, size_t line, Span text, LaidOut *found);

/* Fits layouts to a stack of disks in the window and the lines that are like its own. Returns how many. */
size_t layouts_fit(Span window, uint8_t pegs, StateLayout layouts[MAX_LAYOUTS]);

#endif
