#include "huger/render/visuals.h"

#include <stdlib.h>

void visuals_default(Visuals *visuals) {
    /* Colours for text and lines are mid-tones, which read on dark and light terminals alike. */
    *visuals = (Visuals){.delay_ms = 400,
                         .offset = 2,
                         .labels = true,
                         .travel = true,
                         .inks = {[INK_BLACK] = 0x3a3a3a,
                                  [INK_GARNET] = 0xa01c2c,
                                  [INK_PEG] = 0x8a8a8a,
                                  [INK_HIGHLIGHT] = 0xd78700,
                                  [INK_SUCCESS] = 0x1f9d45,
                                  [INK_ERROR] = 0xe03131,
                                  [INK_BACKGROUND] = 0xfbfaf7,
                                  [INK_TEXT] = 0x24292f},
                         .palette = {0xd7443e, 0xee8a2b, 0xe5c233, 0x4fa85c, 0x2f9fb5, 0x3f6fd1, 0x8a5cc7},
                         .palette_size = 7};
}

Rgb visuals_disk_colour(const Visuals *visuals, Puzzle puzzle, Disk disk) {
    if (puzzle == PUZZLE_HANOI) {
        return visuals->palette[(disk_number(puzzle, disk) - 1) % visuals->palette_size];
    }
    return visuals->inks[disk_colour(disk) == COLOUR_BLACK ? INK_BLACK : INK_GARNET];
}

static int channel(Rgb colour, int index) {
    return (int)(colour >> (16 - 8 * index) & 0xff);
}

Rgb rgb_contrast(Rgb colour) {
    return 299 * channel(colour, 0) + 587 * channel(colour, 1) + 114 * channel(colour, 2) > 140000 ? 0x000000
                                                                                                   : 0xffffff;
}

/* The 256 colours end in a 6 x 6 x 6 cube and 24 greys. */
static int nearest_of_256(Rgb colour) {
    const int mean = (channel(colour, 0) + channel(colour, 1) + channel(colour, 2)) / 3;
    const int grey = mean > 238 ? 23 : (mean - 3) / 10;
    int cube = 0;
    int cube_error = 0;
    int grey_error = 0;
    for (int i = 0; i < 3; i++) {
        const int value = channel(colour, i);
        const int level = value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
        cube = 6 * cube + level;
        cube_error += abs(value - (level == 0 ? 0 : 55 + 40 * level));
        grey_error += abs(value - (8 + 10 * grey));
    }
    return grey_error < cube_error ? 232 + grey : 16 + cube;
}

void rgb_add_escape(Buffer *out, Rgb colour, bool background, ColourDepth depth) {
    const int layer = background ? 48 : 38;
    if (depth == DEPTH_TRUE) {
        buffer_printf(out, "\x1b[%d;2;%d;%d;%dm", layer, channel(colour, 0), channel(colour, 1),
                      channel(colour, 2));
    } else if (depth == DEPTH_256) {
        buffer_printf(out, "\x1b[%d;5;%dm", layer, nearest_of_256(colour));
    }
}
