/* What a stretch of input says. */
#ifndef HUGER_READ_EVENT_H
#define HUGER_READ_EVENT_H

#include "huger/read/reading.h"
#include "huger/read/shown_pegs.h"
#include "huger/read/written_move.h"
#include "huger/text/trace.h"

typedef enum {
    EVENT_END,
    EVENT_HEADER,
    EVENT_BANNER,
    EVENT_MOVES,
    EVENT_CELLS,
    EVENT_DONE,
    EVENT_TRACE_END,
    EVENT_TEXT, /* which may hold a remark and a total */
    EVENT_UNREADABLE,
    EVENT_AMBIGUOUS, /* these two are followed by EVENT_END */
    EVENT_OVER_LIMIT
} EventKind;

/* The reason that a suspect line would need, for the replay to verify. */
typedef enum {
    REMARK_NONE,     /* it is not suspect, or is exempt */
    REMARK_SUSPECT,  /* only as part of a second listing can it be accounted for */
    REMARK_TUPLE,    /* bare numbers in brackets, which are suspect only after the goal */
    REMARK_MOVE,     /* it tells a move, in a wording that no pattern has */
    REMARK_ECHO,     /* every move has one like it */
    REMARK_HEADING,  /* of the move beside it */
    REMARK_CITATION, /* of the move whose step is `number` */
    REMARK_SUMMARY,  /* of moves that carry `number` disks */
    REMARK_PLACE     /* of a disk, which is on the move's target */
} RemarkKind;

typedef struct {
    RemarkKind kind;
    Move move; /* what it names of one */
    bool has_number;
    uint64_t number; /* in other kinds: one that nothing labels, which may be the disk or the step */
    uint64_t step;   /* its number, where it says no more than a move; or 0 */
    bool several;    /* it speaks of more than one disk; of a tuple, that it may be a tower */
    bool is_plain;   /* an echo that could as well be a move */
    bool either_way; /* "between A and B" */
} Remark;

/* A number that may be the total of moves. */
typedef struct {
    bool stated;
    bool negative;
    uint64_t value;
    uint64_t size;    /* of the game that it speaks of, or 0 */
    bool unsure;      /* it may be the size, echoed */
    bool of_shortest; /* it speaks of the fewest moves possible */
    bool among_bare;  /* a lone number where moves are bare numbers too */
    bool guessed;     /* it follows the moves, in words that are not known */
    bool in_prose;    /* more words follow it */
    bool in_summary;  /* which a run that stops short has failed already */
    bool may_be_cut;  /* a move could start this way */
} Total;

/* Its spans and moves last until the next event. */
typedef struct {
    EventKind kind;
    uint64_t line;
    Span raw;           /* the bytes consumed; those of all events make up the input */
    Span quote;         /* what to show of the line */
    const Board *after; /* where the moves lead, if they have been proved right already */
    Move *moves;        /* the consumer may change them */
    size_t move_count;
    size_t lines_per_move; /* of `raw`. Where that is 0, each move has an equal share of its bytes */
    Fields fields;         /* of a lone move; the others have known names only */
    const Pattern *pattern;
    bool framed;      /* other words stand on the move's line */
    bool leans;       /* its wording rests on words beside it, other than those of a like move */
    uint64_t wording; /* equal for moves and remarks that are told alike */
    size_t age;       /* of moves: how many wordings had been met before the oldest of theirs */
    Remark remark;
    Total total;
    ShownPegs shown;
    bool waived;               /* by the user's --skip */
    const TraceHeader *header; /* NULL where it cannot be read, and `why` says so */
    const char *why;           /* also of the last three kinds */
} Event;

#endif
