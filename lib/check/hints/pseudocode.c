#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/memory.h"
#include "huger/check/hints/pseudocode.h"

enum {
    A,
    B,
    C,
    MOST_STATEMENTS = 10,
    MOST_CHANGES = 512,
    MOST_CALLS = 1 << 16,
    SPARE_CALLS = 256, /* a changed program may make call after call and no move */
    CALLS_PER_MOVE = 4,
    PROBE_SIZE = 6,
    MOVES_THROUGH_ALL = 15,
    LEAST_FOR_TWO = 24
};
typedef enum {
    DO_MOVE,
    DO_SOLVE_HUGER,
    DO_MOVE_PAIRS,
    DO_SOLVE_TOWER,
    DO_COUNT,
    DO_NOTHING = DO_COUNT
} Action;

static const char *const PROCEDURES[DO_COUNT] = {NULL, "SolveHuger", "MoveStackOfPairs", "SolveTower"};

typedef struct {
    uint8_t action;
    uint8_t pegs[3]; /* the caller's; a move has two */
    uint8_t less;    /* a call is on n minus this */
    uint8_t times;
} Statement;

typedef struct {
    int base_below;
    Statement branches[2][MOST_STATEMENTS]; /* the base case's, and the rest; each ends in one done 0 times */
} Procedure;

typedef struct {
    Procedure procedures[DO_COUNT];
} Program;

#define MOVE(from, to)                                                                                       \
    { DO_MOVE, {from, to, 0}, 0, 1 }
#define CALL(action, a, b, c)                                                                                \
    { action, {a, b, c}, 1, 1 }
#define PAIRS(a, b, c) CALL(DO_MOVE_PAIRS, a, b, c)
#define TOWER_STEPS                                                                                          \
    { CALL(DO_SOLVE_TOWER, A, C, B), MOVE(A, B), CALL(DO_SOLVE_TOWER, C, B, A) }

/* Hanoi is written with its base case at one disk, or at none. */
static const Program PROGRAMS[] = {
    {{[DO_SOLVE_HUGER] = {2,
                          {{MOVE(A, C), MOVE(A, B)},
                           {PAIRS(A, B, C), MOVE(A, C), MOVE(A, C), PAIRS(B, A, C), MOVE(C, B),
                            CALL(DO_SOLVE_HUGER, A, B, C)}}},
      [DO_MOVE_PAIRS] = {2,
                         {{MOVE(A, C), MOVE(A, B), MOVE(C, B)},
                          {PAIRS(A, B, C), MOVE(A, C), MOVE(A, C), PAIRS(B, A, C), MOVE(C, B), MOVE(C, B),
                           PAIRS(A, B, C)}}}}},
    {{[DO_SOLVE_TOWER] = {1, {[1] = TOWER_STEPS}}}},
    {{[DO_SOLVE_TOWER] = {2, {{MOVE(A, B)}, TOWER_STEPS}}}},
};

typedef enum { CHANGE_OMIT, CHANGE_REPEAT, CHANGE_REPLACE, CHANGE_REORDER, CHANGE_BASE } ChangeKind;

typedef struct {
    ChangeKind kind;
    uint8_t procedure;
    uint8_t branch;
    uint8_t at;
    Statement instead;
    int base_below;
} Change;

static void apply(Program *program, Change change) {
    Procedure *procedure = &program->procedures[change.procedure];
    Statement *statement = &procedure->branches[change.branch][change.at];
    const Statement was = *statement;
    if (change.kind == CHANGE_BASE) {
        procedure->base_below = change.base_below;
    } else if (change.kind == CHANGE_REORDER) {
        statement[0] = statement[1];
        statement[1] = was;
    } else {
        *statement = change.instead;
    }
}

static size_t list_changes_at(const Statement *statement, Change change, Change *changes) {
    size_t count = 0;
    for (change.kind = CHANGE_OMIT; change.kind <= CHANGE_REPEAT; change.kind++) {
        change.instead = *statement;
        *(change.kind == CHANGE_OMIT ? &change.instead.action : &change.instead.times) =
            change.kind == CHANGE_OMIT ? DO_NOTHING : 2;
        changes[count++] = change;
    }
    change.kind = CHANGE_REPLACE;
    const bool is_call = statement->action != DO_MOVE;
    for (uint8_t pegs = 0; pegs < (is_call ? 27 : 9); pegs++) {
        change.instead =
            (Statement){statement->action, {pegs % 3, pegs / 3 % 3, pegs / 9}, statement->less, 1};
        changes[count] = change;
        count += memcmp(&change.instead, statement, sizeof *statement) != 0;
    }
    for (int other = 0; is_call && other < (statement->action == DO_SOLVE_TOWER ? 1 : 2); other++) {
        change.instead = *statement;
        *(other == 0 ? &change.instead.less : &change.instead.action) =
            other == 0 ? 2 : DO_SOLVE_HUGER + DO_MOVE_PAIRS - statement->action;
        changes[count++] = change;
    }
    change.kind = CHANGE_REORDER;
    changes[count] = change;
    return count + (statement[1].times > 0);
}

static size_t list_changes(const Program *program, Change changes[MOST_CHANGES]) {
    size_t count = 0;
    for (uint8_t name = DO_SOLVE_HUGER; name < DO_COUNT; name++) {
        const Procedure *procedure = &program->procedures[name];
        for (uint8_t branch = 0; branch < 2; branch++) {
            for (uint8_t at = 0; procedure->branches[branch][at].times > 0; at++) {
                count +=
                    list_changes_at(&procedure->branches[branch][at],
                                    (Change){.procedure = name, .branch = branch, .at = at}, changes + count);
            }
        }
        for (int shift = -1; procedure->base_below > 0 && shift <= 1; shift += 2) {
            changes[count++] = (Change){CHANGE_BASE, name, .base_below = procedure->base_below + shift};
        }
    }
    return count;
}

/* A changed program, run beside a sampled run or, with none, only digested. */
typedef struct {
    const Program *program;
    const SampledRun *sample;
    bool skips_empty; /* as programs do that guard their move */
    bool met_empty;
    uint32_t heights[MIN_PEGS];
    uint64_t count;
    uint64_t calls;
    uint64_t digest;
} Trial;

static bool make_move(Trial *trial, uint8_t from, uint8_t to) {
    trial->met_empty |= trial->heights[from] == 0;
    if (trial->heights[from] > 0) {
        trial->heights[from]--;
        trial->heights[to]++;
    } else if (trial->skips_empty) {
        return true;
    }
    const SampledRun *sample = trial->sample;
    const uint64_t at = trial->count++;
    trial->digest = trial->digest * 31 + (uint64_t)from * 3 + to + 1;
    if (sample == NULL || at >= sample->count) {
        return sample == NULL;
    }
    const Move *known = at < REMEMBERED_MOVES          ? &sample->moves[at]
                        : at + 1 == sample->wrong_step ? &sample->wrong_move
                                                       : NULL;
    return known == NULL || (known->from == from && known->to == to);
}

static bool perform(Trial *trial, uint8_t name, int n, const uint8_t pegs[3]) {
    const Procedure *procedure = &trial->program->procedures[name];
    trial->calls++;
    bool agrees = trial->calls < MOST_CALLS && trial->calls < SPARE_CALLS + CALLS_PER_MOVE * trial->count;
    for (const Statement *next = procedure->branches[n >= procedure->base_below]; agrees && next->times > 0;
         next++) {
        const uint8_t passed[] = {pegs[next->pegs[0]], pegs[next->pegs[1]], pegs[next->pegs[2]]};
        for (int i = 0; agrees && next->action != DO_NOTHING && i < next->times; i++) {
            agrees = next->action == DO_MOVE ? make_move(trial, passed[0], passed[1])
                                             : perform(trial, next->action, n - next->less, passed);
        }
    }
    return agrees;
}

static bool try_game(Trial *trial, Game game, uint8_t from, uint8_t to) {
    trial->heights[from] = game_disk_count(game);
    return perform(trial, game.puzzle == PUZZLE_HUGER ? DO_SOLVE_HUGER : DO_SOLVE_TOWER, game.size,
                   (uint8_t[]){from, to, third_peg(from, to)});
}

/* One or two changes that explain every sample. */
typedef struct {
    const Program *original;
    Change changes[2];
    size_t count;
    uint64_t digest; /* equal for those that behave alike */
} Fit;

typedef struct {
    const SampledRun *samples;
    size_t count;
    Fit fit;
    size_t fit_count; /* of those that behave differently; the search ends at two */
} Inquiry;

static void try_fit(Inquiry *inquiry, Fit fit) {
    Program program = *fit.original;
    for (size_t i = 0; i < fit.count; i++) {
        apply(&program, fit.changes[i]);
    }
    bool explains = false;
    bool met_empty = false;
    for (int skips = 0; skips <= met_empty && !explains; skips++) {
        explains = true;
        for (const SampledRun *sample = inquiry->samples;
             explains && sample < inquiry->samples + inquiry->count; sample++) {
            Trial trial = {&program, sample, .skips_empty = skips};
            explains =
                try_game(&trial, sample->game, sample->from, sample->to) && trial.count == sample->count;
            met_empty |= trial.met_empty;
        }
    }
    for (uint8_t size = 1; explains && size <= PROBE_SIZE; size++) {
        Trial probe = {&program, .digest = fit.digest};
        try_game(&probe, (Game){inquiry->samples->game.puzzle, size, .pegs = MIN_PEGS}, A, B);
        fit.digest = probe.digest;
    }
    if (explains && (inquiry->fit_count == 0 || inquiry->fit.digest != fit.digest)) {
        inquiry->fit = fit;
        inquiry->fit_count++;
    }
}

static void describe_statement(Buffer *out, Statement statement, const char *const pegs[3]) {
    const uint8_t *at = statement.pegs;
    if (statement.action == DO_MOVE) {
        buffer_printf(out, "\"move a disk from %s to %s\"", pegs[at[0]], pegs[at[1]]);
    } else {
        buffer_printf(out, "%s(n - %u, %s, %s, %s)", PROCEDURES[statement.action], statement.less,
                      pegs[at[0]], pegs[at[1]], pegs[at[2]]);
    }
}

/* Returns the mistake. */
static const char *describe_change(Buffer *out, const Program *program, Change change) {
    static const char *const PEGS[][3] = {{"a", "b", "c"}, {"source", "target", "helper"}};
    const char *const *pegs = PEGS[change.procedure == DO_SOLVE_TOWER];
    const Procedure *procedure = &program->procedures[change.procedure];
    const Statement *statement = &procedure->branches[change.branch][change.at];
    buffer_printf(out, "In %s(n, %s, %s, %s), ", PROCEDURES[change.procedure], pegs[A], pegs[B], pegs[C]);
    if (change.kind == CHANGE_BASE) {
        buffer_printf(out, "the base case is taken when n < %d. Take it when n < %d.", change.base_below,
                      procedure->base_below);
        return "the wrong base case";
    }
    buffer_printf(out, "statement %u of the %s case, ", change.at + 1U,
                  change.branch == 0 ? "base" : "recursive");
    describe_statement(out, *statement, pegs);
    if (change.kind <= CHANGE_REPEAT) {
        const bool has_twin = memcmp(statement, statement + 1, sizeof *statement) == 0;
        buffer_text(out, change.kind == CHANGE_REPEAT ? ", is done once too often. Remove one."
                         : has_twin ? ", is done once, and is needed twice. Add the one that is left out."
                                    : ", is left out. Add it.");
        return change.kind == CHANGE_OMIT ? "a statement left out" : "a statement too many";
    }
    const Statement instead = change.kind == CHANGE_REORDER ? statement[1] : change.instead;
    buffer_text(out, change.kind == CHANGE_REORDER ? ", comes after " : ", is done as ");
    describe_statement(out, instead, pegs);
    size_t moved = 0;
    uint32_t used = 0;
    for (size_t i = 0; i < (instead.action == DO_MOVE ? 2U : 3U); i++) {
        moved += instead.pegs[i] != statement->pegs[i];
        used ^= 1U << instead.pegs[i] ^ 1U << statement->pegs[i];
    }
    const bool exchanged = change.kind == CHANGE_REPLACE && moved == 2 && used == 0;
    buffer_text(out, change.kind == CHANGE_REORDER ? ". Put it first."
                     : exchanged                   ? ", with two arguments exchanged. Swap them back."
                                                   : ". Change it to the first.");
    return change.kind == CHANGE_REORDER ? "statements out of order"
           : exchanged                   ? "arguments exchanged"
           : moved > 0                   ? "a wrong argument"
                                         : "a wrong call";
}

bool pseudocode_explain(const SampledRun *samples, size_t count, bool thorough, Fault *fault) {
    Inquiry inquiry = {samples, count, .fit_count = 0};
    Change changes[MOST_CHANGES];
    uint64_t evidence = 0;
    for (size_t i = 0; i < count; i++) {
        evidence += samples[i].count;
    }
    const bool is_huger = samples->game.puzzle == PUZZLE_HUGER;
    /* Hanoi's first moves go through every statement, so what goes wrong only later is no change to one. */
    if (!is_huger && samples[count - 1].wrong_step > MOVES_THROUGH_ALL) {
        return false;
    }
    for (size_t at_once = 1;
         at_once <= (thorough && evidence >= LEAST_FOR_TWO ? 2U : 1U) && inquiry.fit_count == 0; at_once++) {
        for (const Program *program = PROGRAMS + !is_huger;
             program < PROGRAMS + (is_huger ? 1 : LENGTH_OF(PROGRAMS)); program++) {
            const size_t listed = list_changes(program, changes);
            for (size_t first = 0; first < listed; first++) {
                for (size_t second = at_once == 1 ? listed - 1 : first + 1;
                     second < listed && inquiry.fit_count < 2; second++) {
                    try_fit(&inquiry, (Fit){program, {changes[first], changes[second]}, at_once, 0});
                }
            }
        }
    }
    /* Where the moves would fit changes that differ, any one of them could be a false cause. */
    if (inquiry.fit_count != 1) {
        return false;
    }
    Buffer hint = {0};
    for (size_t i = 0; i < inquiry.fit.count; i++) {
        buffer_text(&hint, i > 0 ? " " : "");
        const char *mistake = describe_change(&hint, inquiry.fit.original, inquiry.fit.changes[i]);
        fault->mistake = i == 0 || mistake == fault->mistake ? mistake : "two slips in the recursion";
    }
    free(fault->hint);
    fault->hint = buffer_take(&hint);
    fault->is_slip = inquiry.fit.count == 1;
    return true;
}
