/* How a move is written: wording with {from}, {to}, {disk}, {step} and {*} in it. */
#ifndef HUGER_READ_MOVES_PATTERN_H
#define HUGER_READ_MOVES_PATTERN_H

#include "huger/base/buffer.h"

enum { MAX_PATTERN_BYTES = 512, MAX_PIECES = 80, MAX_PATTERNS = 16 };

typedef enum { PIECE_FROM, PIECE_TO, PIECE_DISK, PIECE_STEP, PIECE_ANY, PIECE_WORDING } PieceKind;

static inline bool piece_is_name(uint8_t kind) {
    return kind == PIECE_FROM || kind == PIECE_TO || kind == PIECE_DISK;
}

/* Marks that keep fields apart, and say nothing of them. */
#define BARE_SEPARATORS ",;|-:."

typedef enum {
    PATTERN_MOVE,
    PATTERN_SKIP /* a line that starts this way is no move, whatever else it says */
} PatternUse;

/* As they are typed, in the order of PieceKind, then NULL. */
extern const char *const PATTERN_FIELDS[];

/* A field, or a stretch of wording with no blank in it. */
typedef struct {
    uint8_t kind; /* a PieceKind */
    bool spaced;  /* a blank stands before it */
    uint16_t at;  /* in Pattern.wording */
    uint16_t size;
} Piece;

typedef struct {
    PatternUse use;
    char text[MAX_PATTERN_BYTES + 1]; /* as typed */
    char wording[MAX_PATTERN_BYTES];
    Piece pieces[MAX_PIECES];
    size_t piece_count;
    size_t wording_size;
    size_t stem_end; /* these two are for pattern_disk_stem */
    size_t stem_size;
    size_t letters;   /* bytes of wording that are not ASCII punctuation */
    bool bare;        /* nothing but fields and BARE_SEPARATORS, so it counts only where it makes up a line */
    bool spans_lines; /* it has \n in it, or starts with a bracket */
} Pattern;

/* The text is folded as input is. For text that is no pattern, adds why and returns false. */
bool pattern_parse(Span text, PatternUse use, Pattern *pattern, Buffer *why);

/* The same for a move's pattern that we have written ourselves, so that nobody is to be told why. */
bool pattern_of_moves(Span text, Pattern *pattern);

/* Adds wording to a pattern's text, escaped so that it is printable and parses back. */
void pattern_add_wording(Buffer *text, Span wording);

size_t pattern_count_pieces(const Pattern *pattern, PieceKind kind);

/* The letters that are glued to {disk}: the d of a planner's d1. */
static inline Span pattern_disk_stem(const Pattern *pattern) {
    return (Span){pattern->wording + pattern->stem_end - pattern->stem_size, pattern->stem_size};
}

static inline Span piece_wording(const Pattern *pattern, const Piece *piece) {
    return (Span){pattern->wording + piece->at, piece->size};
}

#endif
