/* Decides whether a fault is certain, or only a doubt. Nothing else decides that.
 *
 * Most of a reading is learned from the output itself, so it may be wrong. A judge therefore files each fault
 * with its grounds: the parts of the reading that it rests on. The fault is certain only where each of them
 * was given, or has proved itself on this output. docs/reading.md has the same rule as a table.
 *
 * The reader and the judges supply the facts that this goes by. docs/architecture.md says where each comes
 * from. */
#ifndef HUGER_REPLAY_TRUST_H
#define HUGER_REPLAY_TRUST_H

#include "huger/read/reading.h"

typedef enum {
    GROUND_WORDING = 1 << 0,       /* how moves are worded */
    GROUND_DISK_FIELD = 1 << 1,    /* which field of a move is the disk */
    GROUND_LAYOUT = 1 << 2,        /* how states or pictures are laid out */
    GROUND_SHOWN_SIZE = 1 << 3,    /* the size that the opening state or picture shows */
    GROUND_COUNT = 1 << 4,         /* that a number counts the run's moves */
    GROUND_PEG_ORDER = 1 << 5,     /* which peg a name means */
    GROUND_EARLIER_LINES = 1 << 6, /* that we missed no move before the fault's line */
    GROUND_ALL_LINES = 1 << 7,     /* that we missed no move in the whole run */
    GROUND_UNREAD_TEXT = 1 << 8    /* a guess at what some text means, where we could not read it */
} Ground;

/* In the order of their bits, then NULL. */
extern const char *const GROUND_NAMES[];

/* Any number of those. */
typedef uint32_t Grounds;

enum { NO_GROUNDS = 0, TIMES_TO_PROVE = 2 };

/* How the reading has fared so far. It carries on from one run to the next. A frame is one state or one
 * picture, and it is whole where it shows every peg and holds every disk once. */
typedef struct {
    uint64_t legal_moves;
    uint64_t right_disks;  /* that moves have named; counted only up to TIMES_TO_PROVE */
    uint64_t whole_frames; /* different ones; counted only up to TIMES_TO_PROVE */
    bool last_frame_is_whole;
    bool last_move_may_be_title; /* it came first, and in other words than the moves after it */
} TrackRecord;

/* What one fault rests on. */
typedef struct {
    Grounds grounds;
    TrackRecord record; /* when the fault was filed; later moves may still prove the wording */
    /* The judge sets these where they apply. */
    bool disk_is_labelled; /* it is a number or a letter, after a word for "disk" */
    bool count_is_alone;   /* no other line of the run has its shape */
    bool count_speaks_of_the_run;
} Basis;

/* What is known of the way that one run was read. */
typedef struct {
    const Reading *reading;
    bool is_marked; /* the run opens with a header or a banner, so its format is a known one */
    TrackRecord record;
    /* These may come to light after a fault is filed, so a run's faults are weighed again when it ends. */
    uint64_t missed_line;     /* the first that could be a move and was not played; or 0 */
    bool wording_holds_stack; /* a move's line has a row of disks, so what we took for moves may be states */
    bool has_unexplained_field; /* what we took for the disk is not it, and nothing says what else it is */
    bool has_stray_rows;        /* lone numbers stand among pictures that are drawn in digits */
    bool plays_shown_size;      /* the run is a whole, legal game of the size that it opens with */
} Trust;

void trust_note_missed_line(Trust *trust, uint64_t line);

/* The grounds of a fault on this line that were not given and have not proved themselves. With none, it is
 * certain. */
Grounds trust_unproved(const Trust *trust, const Basis *basis, uint64_t line);

#endif
