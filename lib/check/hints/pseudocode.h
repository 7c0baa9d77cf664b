/* The assignments' procedures as data, so that small changes to them can be tried against a student's moves.
 */
#ifndef HUGER_CHECK_HINTS_PSEUDOCODE_H
#define HUGER_CHECK_HINTS_PSEUDOCODE_H

#include "huger/check/hints/sampled_run.h"

enum { MOST_STATEMENTS = 10, MOST_CHANGES = 512 };

/* A procedure's parameters. In Hanoi they are the source, the target and the spare peg. */
typedef enum { PEG_A, PEG_B, PEG_C } Parameter;

typedef enum { DO_MOVE, DO_SOLVE_HUGER, DO_MOVE_PAIRS, DO_SOLVE_TOWER, ACTION_COUNT } Action;

typedef struct {
    Action action;
    uint8_t pegs[3]; /* each is a Parameter of the caller's; a move has two */
    uint8_t less;    /* a call is on n minus this */
    uint8_t times;
} Statement;

typedef struct {
    Statement statements[MOST_STATEMENTS];
    uint8_t count;
} Branch;

typedef enum { BASE_CASE, RECURSIVE_CASE, BRANCH_COUNT } BranchKind;

typedef struct {
    int base_below; /* the base case is taken when n is less than this */
    Branch branches[BRANCH_COUNT];
} Procedure;

typedef struct {
    Puzzle puzzle;
    Procedure procedures[ACTION_COUNT];
} Program;

enum { PROGRAM_COUNT = 3 };
/* Huger's, and then Hanoi's with its base case at no disk and at one. */
extern const Program PROGRAMS[PROGRAM_COUNT];

typedef enum {
    CHANGE_OMIT,
    CHANGE_REPEAT,
    CHANGE_PEGS,
    CHANGE_SIZE,      /* a call is on n - 2 */
    CHANGE_PROCEDURE, /* a call is of the other procedure */
    CHANGE_ORDER,     /* it comes after the next statement */
    CHANGE_BASE,
    CHANGE_MESSAGE, /* every move prints other pegs: `instead.pegs` picks from its source, target and third */
    CHANGE_SAME_PEGS /* every call has the first call's pegs */
} ChangeKind;

/* One slip. The last two kinds have no place. */
typedef struct {
    ChangeKind kind;
    Action procedure;
    BranchKind branch;
    uint8_t at;
    Statement instead;
    int base_below;
} Change;

/* True for a call of Hanoi's whose three pegs are not all different. */
static inline bool statement_has_odd_spare(Statement statement) {
    const uint8_t *pegs = statement.pegs;
    return statement.action == DO_SOLVE_TOWER &&
           (pegs[0] == pegs[1] || pegs[2] != third_peg(pegs[0], pegs[1]));
}

/* Returns how many there are. */
size_t program_list_changes(const Program *program, Change changes[MOST_CHANGES]);
void program_change(Program *program, Change change);

/* True where the program, as it is or with a guard that skips a move from an empty peg, writes just the moves
 * of every sample. */
bool program_writes(const Program *program, const SampledRun *samples, size_t count);

#endif
