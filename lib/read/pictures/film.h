/* A film is the frames of an input, one after another, with their captions. An animation draws many frames
 * for each move, and may repeat the caption with each. This picks out what is news, and spells it as a
 * printed state. */
#ifndef HUGER_READ_PICTURES_FILM_H
#define HUGER_READ_PICTURES_FILM_H

#include "frame.h"
#include "huger/read/reading.h"
#include "huger/read/shown_pegs.h"

typedef struct {
    const Reading *reading;
    PictureStyle drawing; /* of the game at hand */

    /* The frame that is being gathered. The caller adds to these. */
    Frame frame;
    Buffer picture;
    uint64_t picture_line;

    /* The last frame that was news. */
    DrawnBoard last;
    Buffer cells[MAX_PEGS];
    size_t start_peg; /* MAX_PEGS before the first */
    bool is_finished;
    bool was_finale;
    bool game_may_be_over; /* so that the next may be drawn otherwise. The caller clears it */

    uint64_t last_words;      /* the hash of the last line that went to the parser */
    uint64_t caption;         /* and of the last that held a move */
    bool caption_has_step;    /* so that the same words again are the same move */
    bool may_repeat_caption;  /* a frame has stood since, that it could come again with */
    bool is_animated;         /* the screen has been cleared, or a disk has been seen on its way */
    size_t moves_since_frame; /* in words */
} Film;

/* The reading must have a drawing, and outlive the film. */
void film_start(Film *film, const Reading *reading);
void film_free(Film *film);

/* Goes on with another game's drawing. */
void film_change_drawing(Film *film, const PictureStyle *drawing);

/* Ends the frame at hand. True where it is news, and then it fills in `shown`. */
bool film_close_frame(Film *film, ShownPegs *shown);

typedef enum {
    WORDS_ARE_NEW,
    WORDS_ARE_REDRAWN, /* the last move's caption, drawn again */
    WORDS_ARE_REPEATED /* the same, where neither an animation nor a step number shows that, so the move may
                          have been made twice */
} WordsNews;

WordsNews film_take_words(Film *film, Span line);

/* Call when the last words held a move. */
void film_note_caption(Film *film, bool has_step);

#endif
