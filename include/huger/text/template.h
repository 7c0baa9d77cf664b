/* How a transcript is written: phrases with {fields} in them. huger-config(5) specifies them. */
#ifndef HUGER_TEXT_TEMPLATE_H
#define HUGER_TEXT_TEMPLATE_H

#include "huger/base/buffer.h"
#include "huger/solve/plan.h"
#include "huger/text/names.h"

enum { MAX_INDENT = 8, MAX_PHRASE_BYTES = 1023, MAX_FIELD_WIDTH = 120, MAX_STEP_BYTES = 32 * 1024 };

typedef enum {
    PHRASE_START,
    PHRASE_MOVE,
    PHRASE_END,
    PHRASE_PEG,
    PHRASE_DISK,
    PHRASE_BETWEEN_PEGS,
    PHRASE_BETWEEN_DISKS,
    PHRASE_EMPTY,
    PHRASE_COUNT
} Phrase;

typedef enum {
    FIELD_STEP,
    FIELD_DISK,
    FIELD_FROM,
    FIELD_TO,
    FIELD_N,
    FIELD_MOVES,
    FIELD_STATE,
    FIELD_PEG,
    FIELD_DISKS,
    FIELD_NONE
} Field;

/* As they are typed, in the order of Field, then NULL. */
extern const char *const FIELD_NAMES[];

typedef struct {
    char phrases[PHRASE_COUNT][MAX_PHRASE_BYTES + 1];
    char own_pegs[MAX_PEGS][MAX_PHRASE_BYTES + 1]; /* in place of PHRASE_PEG, for the first `own_peg_count` */
    size_t own_peg_count;
    uint32_t given; /* a bit for each phrase that is not the default */
    bool top_first;
    Count indent; /* of a state's lines; where it is not known, 0 is written and 1 will do too */
} Template;

/* The Huger assignment's. */
extern const Template ASSIGNED_TEMPLATE;

static inline bool template_is_own(const Template *template) {
    return template->given != 0 || template->top_first;
}

typedef struct {
    int32_t width; /* negative pads on the right, and 0 not at all */
    bool with_zeros;
} Padding;

/* A field, or text that stands as it is. */
typedef struct {
    Field field;
    Span text;
    Padding padding;
} PhrasePiece;

/* Takes the next piece off a phrase that has been checked. */
PhrasePiece phrase_take(Span *rest);
bool phrase_has(const char *phrase, Field field);
/* Adds text to a phrase, with its braces doubled. */
void phrase_add_text(Buffer *phrase, Span text);
/* False for text that cannot be this phrase, and adds why. */
bool phrase_check(Span text, Phrase phrase, Buffer *why);
/* False where two moves would be written alike, so that they could not be read back. */
bool phrase_tells_moves(const char *move);

/* All that a phrase may tell. */
typedef struct {
    const Template *template;
    const Names *names;
    size_t indent;
    const Board *board; /* after the move; NULL leaves the state out, with the rest of its line */
    Game game;
    Move move;
    uint64_t step;
    uint64_t moves;
} Telling;

/* What a written byte belongs to: a Field, with this bit in a state. */
enum { MARK_IN_STATE = 0x10 };

static inline Field mark_field(char mark) {
    return (Field)(mark & (MARK_IN_STATE - 1));
}

/* `marks`, unless NULL, gets one for each byte. */
void template_write(const Telling *telling, Phrase phrase, Buffer *out, Buffer *marks);
/* `peg` is for the fields of a peg. */
void template_write_field(const Telling *telling, Field field, size_t peg, Buffer *out);
void template_write_disks(const Telling *telling, size_t peg, Buffer *out);

/* As template_write for a move, but `leave_open` is called in place of writing the step, with a peg of
 * PEG_NONE, and each peg's disks. */
typedef void (*OpenField)(void *context, size_t peg, Padding padding);
void template_write_around(const Telling *telling, Buffer *out, OpenField leave_open, void *context);

/* Pads what has been written since `start`. */
void template_pad(Buffer *out, size_t start, Padding padding);
Span template_between_disks(const Template *template, Puzzle puzzle);

#endif
