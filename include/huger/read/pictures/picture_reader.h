/* Reads the pictures of an input that draws, and leaves the rest of its text to the parser. */
#ifndef HUGER_READ_PICTURES_PICTURE_READER_H
#define HUGER_READ_PICTURES_PICTURE_READER_H

#include "huger/input/source.h"
#include "huger/read/reading.h"
#include "huger/read/shown_pegs.h"

typedef struct PictureReader PictureReader;

/* The reading must have a drawing, and outlive the result. */
PictureReader *picture_reader_new(const Reading *reading);
void picture_reader_free(PictureReader *reader);

typedef enum {
    AHEAD_PICTURE,       /* rows or codes, to be passed over */
    AHEAD_FRAME,         /* the same, and they end a frame, which is handed on */
    AHEAD_WORDS,         /* one line, for the parser */
    AHEAD_REPEATED_MOVE, /* one line that tells the last move again, and may or may not be another */
    AHEAD_OVERFLOW,
    AHEAD_END
} AheadKind;

typedef struct {
    AheadKind kind;
    size_t size;
    uint64_t lines; /* newlines in it */
} Ahead;

/* Says what stands next in the source, which is at `line`. The caller must consume just that. For a frame,
 * fills in `shown`. */
Ahead picture_reader_next(PictureReader *reader, Source *source, uint64_t line, ShownPegs *shown);
/* Call when the last words held a move. A caption that is merely drawn again is then passed over. */
void picture_reader_note_caption(PictureReader *reader, bool has_step);

#endif
