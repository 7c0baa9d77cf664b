/* A state's layout, as it was fitted to an input. Its anchors are the words and marks that every state has.
 * Its places are the gaps between them, where names may stand. Blanks do not count.
 *
 * In "L<3,2> M<> R<1>" the anchors are L < > M < > R < >, and the comma is loose. The pegs' disks stand in
 * places 2, 5 and 8, since a place is known by the number of anchors before it in its line. */
#ifndef HUGER_READ_STATES_LAYOUT_H
#define HUGER_READ_STATES_LAYOUT_H

#include "huger/base/span.h"
#include "huger/board/disk.h"

enum { MAX_ANCHORS = 64, MAX_LOOSE = 24, NO_ANCHOR = UINT8_MAX };

/* Words and marks are kept as hashes. */
typedef struct {
    uint32_t anchors[MAX_ANCHORS];
    uint32_t loose[MAX_LOOSE]; /* come and go with the disks, as a comma or "empty" does */
    uint64_t joined;           /* a bit for each anchor that the next follows at once */
    uint8_t loose_count;
    uint8_t pegs;
    uint8_t lines;                     /* 1, or one for each peg */
    uint8_t line_starts[MAX_PEGS + 1]; /* among the anchors */
    uint8_t places[MAX_PEGS];          /* of each peg's disks */
    uint8_t labels[MAX_PEGS];          /* an anchor for each peg, or NO_ANCHOR */
    int8_t height_offset;              /* from a peg's place to that of its height; 0 for none */
    bool lettered;                     /* as Huger's black disks are */
} StateLayout;

/* A line as a layout has it, by place and by anchor from its own first. */
typedef struct {
    const char *start; /* after any prompt or move */
    Span places[MAX_ANCHORS + 1];
    uint8_t names[MAX_ANCHORS + 1]; /* how many stand there */
    Span anchors[MAX_ANCHORS];
} LaidOut;

/* It is always odd. */
static inline uint32_t layout_hash(Span run) {
    return (uint32_t)(span_hash(0, run) * UINT64_C(0x9e3779b97f4a7c15) >> 32) | 1;
}

static inline uint8_t layout_anchor_count(const StateLayout *layout, size_t line) {
    return (uint8_t)(layout->line_starts[line + 1] - layout->line_starts[line]);
}

/* True for a run of glyphs that may be disks. */
bool layout_is_name(Span run, bool lettered);
bool layout_is_loose(const StateLayout *layout, uint32_t hash);
/* It changes nothing once there are MAX_LOOSE. */
void layout_add_loose(StateLayout *layout, uint32_t hash);
/* True where the text ends in line number `line` of a state. */
bool layout_match(const StateLayout *layout, size_t line, Span text, LaidOut *found);

#endif
