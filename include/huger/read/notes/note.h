/* A note is all that a clause says which is neither a move nor a state: talk of moves, a count, a size,
 * numbers that may show the board, or ink that may be a picture. The reader finds it, and the replay's judges
 * hold it against the game. They never look at the text again. */
#ifndef HUGER_READ_NOTES_NOTE_H
#define HUGER_READ_NOTES_NOTE_H

#include "huger/read/written_move.h"

/* Text that names two pegs, or a disk and a peg, could be a move that we missed. Its kind is the reason why
 * it might not be one, and the replay verifies that reason. */
typedef enum {
    TALK_NONE,     /* it does not name them, or it is exempt */
    TALK_SUSPECT,  /* it has no reason, unless it is part of a second listing of the moves */
    TALK_TUPLE,    /* "[1, 0, 2]", which matters only after the goal, as part of a second listing */
    TALK_MOVE,     /* it plainly tells a move, in a wording that no pattern has, and is not exempt */
    TALK_ECHO,     /* every move has a line like it */
    TALK_HEADING,  /* "## A -> C", above or below that move */
    TALK_CITATION, /* "the move from A to C in step 4" */
    TALK_SUMMARY,  /* "Carry 2 disks from A to B", which the moves next to it do */
    TALK_PLACE     /* "Disk 2 is on C", where C is the move's target */
} TalkKind;

typedef struct {
    TalkKind kind;
    Move move; /* as much of one as it names */
    /* A summary's amount of disks, or a citation's step. In other kinds, a number that nothing labels. */
    bool has_number;
    uint64_t number;
    uint64_t step;          /* its number in a list, where it says no more than a move does; or 0 */
    bool of_several_disks;  /* for a tuple, that it may be a tower */
    bool gives_direction;   /* in known words or with an arrow */
    bool either_way;        /* "between A and B" */
    bool is_worded_as_move; /* a pattern matches it, or it plainly tells a move */
    bool may_hide_move; /* it is exempt, but it names two pegs, and nothing can verify that it is no move */
} MoveTalk;

/* A number that may be how many moves the run has. */
typedef struct {
    uint64_t value;
    uint64_t size; /* of the game that it speaks of, or 0 */
    bool is_negative;
    bool is_no_number;      /* such as "None", where a count should be */
    bool speaks_of_the_run; /* it has a known word for moves, and no word that could make it only some of them
                             */
    bool of_shortest;       /* it speaks of the fewest moves possible */
    bool may_be_size;       /* it may be the number of disks, echoed */
    bool in_unknown_words;  /* only its place after the moves suggests a count */
    bool in_summary;        /* "Carry 3 disks from A to C in 7 moves" */
    bool among_bare_moves;  /* it is alone on its line, where the moves are bare numbers too */
    bool may_be_cut_move;   /* a move could start this way */
} StatedCount;

enum { MAX_COUNTS_IN_NOTE = 4, MAX_FIGURES = MAX_DISKS + 2, INK_KINDS = 32, MAX_UNKNOWN_WORDS = 10 };

/* A whole number that is not a peg's name. */
typedef struct {
    uint64_t value;
    uint8_t peg; /* the last that is named before it, or PEG_NONE */
} Figure;

/* Pegs and numbers that may show the board, in a layout that the reading does not have. */
typedef struct {
    uint64_t opening;       /* equal for lines that start alike and name as many pegs */
    uint64_t ending;        /* equal for lines with the same last word or mark; 0 where any line may end so */
    uint8_t pegs[MAX_PEGS]; /* in the order named, once each */
    size_t peg_count;
    Figure figures[MAX_FIGURES];
    size_t figure_count;
    size_t stack_height;  /* of its tallest row of disks, such as "3 2 1"; or 0 */
    int64_t largest_disk; /* of that row */
    uint8_t tower_peg;    /* the one peg that it puts all the disks on, or PEG_NONE */
    bool is_aside;        /* it tells of a call, a time, a question or what might be */
    bool is_of_now;       /* it does not tell of a plan or of an earlier step */
    bool counts_moves;    /* its one figure has a word for moves or for a total beside it */
} BoardTalk;

/* Marks that may be a row of a picture. Characters whose codes differ by INK_KINDS are one kind of ink. */
typedef struct {
    uint64_t lengths[INK_KINDS]; /* a bit for the length of each bar of that ink */
    bool has_bar;                /* of two or more characters */
    bool is_wordless_row;        /* several marks with blanks between them, and no letter or digit */
} InkMarks;

/* What may be the names in a move, where no wording is known that could tell. */
typedef struct {
    size_t short_names;  /* numbers and single letters */
    bool is_lone_number; /* nothing else is on its line */
    bool could_be_move;
    uint64_t unknown_words[MAX_UNKNOWN_WORDS]; /* the hashes of those in a short line */
    size_t unknown_word_count;
} LooseNames;

typedef enum {
    NOTE_BLANK,   /* it says nothing: white space, a trace's comment, or a line that the user skips */
    NOTE_PICTURE, /* rows that belong to a picture */
    NOTE_WORDS
} NoteKind;

/* Only `talk` and `count_count` are set in every kind. */
typedef struct {
    NoteKind kind;
    MoveTalk talk;
    size_t count_count;
    uint64_t shape; /* as line_shape gives it, for a note with talk or a count */
    StatedCount counts[MAX_COUNTS_IN_NOTE];
    uint64_t size; /* of a game that it announces, or 0 */
    BoardTalk board;
    InkMarks ink;
    LooseNames names;
} Note;

/* Makes it blank, without the cost of clearing all its fields. */
static inline void note_clear(Note *note) {
    note->kind = NOTE_BLANK;
    note->talk = (MoveTalk){.kind = TALK_NONE};
    note->count_count = 0;
}

static inline bool note_has_talk_or_count(const Note *note) {
    return note->talk.kind != TALK_NONE || note->count_count > 0;
}

#endif
