/* How pictures look. Nothing here changes a verdict. */
#ifndef HUGER_RENDER_VISUALS_H
#define HUGER_RENDER_VISUALS_H

#include "huger/base/buffer.h"
#include "huger/text/names.h"

enum { MAX_PALETTE = 16, MAX_DELAY_MS = 60000, MAX_OFFSET = 200 };

typedef uint32_t Rgb; /* 0xRRGGBB */

typedef enum { CHARSET_UNICODE, CHARSET_ASCII } Charset;

typedef enum {
    INK_BLACK,
    INK_GARNET,
    INK_PEG,
    INK_HIGHLIGHT,
    INK_SUCCESS,
    INK_ERROR,
    INK_BACKGROUND,
    INK_TEXT,
    INK_COUNT
} Ink;

typedef enum { PART_BLACK, PART_GARNET, PART_HANOI, PART_PEG, PART_BASE, PART_COUNT } BoardPart;

typedef enum { DEPTH_NONE, DEPTH_256, DEPTH_TRUE } ColourDepth;

typedef struct {
    uint32_t delay_ms;
    uint32_t offset;
    Charset charset;
    bool labels;
    bool travel;
    Name title; /* empty for the game's name */
    Rgb inks[INK_COUNT];
    Rgb palette[MAX_PALETTE]; /* for Hanoi's disks, from the smallest, round and round */
    size_t palette_size;
    Name characters[PART_COUNT]; /* empty for the charset's own */
} Visuals;

void visuals_default(Visuals *visuals);
Rgb visuals_disk_colour(const Visuals *visuals, Puzzle puzzle, Disk disk);
/* Black or white, whichever reads better on this colour. */
Rgb rgb_contrast(Rgb colour);
/* Adds the escape sequence that sets a colour; nothing under DEPTH_NONE. */
void rgb_add_escape(Buffer *out, Rgb colour, bool background, ColourDepth depth);

#endif
