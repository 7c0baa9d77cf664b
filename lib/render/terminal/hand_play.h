/* A game played by hand in the terminal, from a position that the player showed. */
#ifndef HUGER_RENDER_TERMINAL_HAND_PLAY_H
#define HUGER_RENDER_TERMINAL_HAND_PLAY_H

#include "huger/render/narration.h"

/* A zeroed one is ready to begin. */
typedef struct {
    const Stage *stage;
    ShownPart take; /* that starts where the user took over */
    Count shortest;
    Board board;
    Buffer moves;
    uint8_t held; /* the peg that was pressed first, or PEG_NONE */
    Buffer message;
    Tone tone;
    bool has_refused;
    Move refused;
    Buffer footer;
} Hand;

/* The stage and the take's names must last. */
void hand_begin(Hand *hand, const Stage *stage, const ShownPart *take, const Board *board);
/* False for the key that gives the game back. */
bool hand_press(Hand *hand, int key);
/* The scene's text lasts until the next key. */
void hand_narrate(Hand *hand, Narration *narration);
void hand_free(Hand *hand);

#endif
