/* Looks for known disks and poles in a row of cells. */
#ifndef HUGER_READ_PICTURES_SIGHTING_H
#define HUGER_READ_PICTURES_SIGHTING_H

#include "huger/read/pictures/picture_style.h"
#include "huger/read/pictures/screen.h"

/* In a row, a disk is known by its place in a tower, from 1 at the top. Foreign ink is none of the disks. */
enum { SHOWN_NOTHING = 0, SHOWN_POLE = MAX_DISKS + 1, SHOWN_FOREIGN };

enum { MAX_SIGHTINGS = 32 };

typedef struct {
    uint8_t what;
    size_t start;
    size_t width;
} Sighting;

/* From the left. */
typedef struct {
    Sighting items[MAX_SIGHTINGS];
    size_t count;
} Sightings;

/* The drawing need not have its pegs yet. */
void sightings_find(const PictureStyle *drawing, Strip strip, Sightings *found);

Outline outline_of(Strip strip, size_t start, size_t width);

/* True for a letter or a digit. */
bool cell_is_solid(uint32_t cell);

static inline bool cell_is_digit(uint32_t cell) {
    return cell >= '0' && cell <= '9';
}

/* True where the row has an arrow after a name, or a word such as "to". */
bool strip_gives_direction(Strip strip);

#endif
