#include "pseudocode.h"

#define MOVE(from, to)                                                                                       \
    { DO_MOVE, {PEG_##from, PEG_##to, 0}, 0, 1 }
#define CALL(action, a, b, c)                                                                                \
    { action, {PEG_##a, PEG_##b, PEG_##c}, 1, 1 }
#define PAIRS(a, b, c) CALL(DO_MOVE_PAIRS, a, b, c)
#define BRANCH(...)                                                                                          \
    { {__VA_ARGS__}, sizeof((Statement[]){__VA_ARGS__}) / sizeof(Statement) }
#define TOWER_STEPS BRANCH(CALL(DO_SOLVE_TOWER, A, C, B), MOVE(A, B), CALL(DO_SOLVE_TOWER, C, B, A))

const Program PROGRAMS[PROGRAM_COUNT] = {
    {PUZZLE_HUGER,
     {[DO_SOLVE_HUGER] = {2,
                          {BRANCH(MOVE(A, C), MOVE(A, B)),
                           BRANCH(PAIRS(A, B, C), MOVE(A, C), MOVE(A, C), PAIRS(B, A, C), MOVE(C, B),
                                  CALL(DO_SOLVE_HUGER, A, B, C))}},
      [DO_MOVE_PAIRS] = {2,
                         {BRANCH(MOVE(A, C), MOVE(A, B), MOVE(C, B)),
                          BRANCH(PAIRS(A, B, C), MOVE(A, C), MOVE(A, C), PAIRS(B, A, C), MOVE(C, B),
                                 MOVE(C, B), PAIRS(A, B, C))}}}},
    {PUZZLE_HANOI, {[DO_SOLVE_TOWER] = {1, {[RECURSIVE_CASE] = TOWER_STEPS}}}},
    {PUZZLE_HANOI, {[DO_SOLVE_TOWER] = {2, {BRANCH(MOVE(A, B)), TOWER_STEPS}}}},
};

static void change_everywhere(Statement *statement, Change change) {
    const bool is_move = statement->action == DO_MOVE;
    if (change.kind == CHANGE_MESSAGE && is_move) {
        const uint8_t from = statement->pegs[0];
        const uint8_t to = statement->pegs[1];
        const uint8_t roles[] = {from, to, from != to ? third_peg(from, to) : from};
        statement->pegs[0] = roles[change.instead.pegs[0]];
        statement->pegs[1] = roles[change.instead.pegs[1]];
    } else if (change.kind == CHANGE_SAME_PEGS && !is_move) {
        memcpy(statement->pegs, (const uint8_t[]){PEG_A, PEG_B, PEG_C}, sizeof statement->pegs);
    }
}

static void change_all_statements(Program *program, Change change) {
    for (Action name = DO_SOLVE_HUGER; name < ACTION_COUNT; name++) {
        for (BranchKind kind = BASE_CASE; kind < BRANCH_COUNT; kind++) {
            Branch *branch = &program->procedures[name].branches[kind];
            for (size_t at = 0; at < branch->count; at++) {
                change_everywhere(&branch->statements[at], change);
            }
        }
    }
}

void program_change(Program *program, Change change) {
    Procedure *procedure = &program->procedures[change.procedure];
    Statement *statement = &procedure->branches[change.branch].statements[change.at];
    if (change.kind == CHANGE_MESSAGE || change.kind == CHANGE_SAME_PEGS) {
        change_all_statements(program, change);
    } else if (change.kind == CHANGE_BASE) {
        procedure->base_below = change.base_below;
    } else if (change.kind == CHANGE_ORDER) {
        const Statement first = statement[0];
        statement[0] = statement[1];
        statement[1] = first;
    } else {
        *statement = change.instead;
    }
}

typedef struct {
    Change *changes;
    size_t count;
} ChangeList;

static void add_change(ChangeList *list, Change place, ChangeKind kind, Statement instead) {
    place.kind = kind;
    place.instead = instead;
    list->changes[list->count++] = place;
}

static void add_other_pegs(ChangeList *list, Change place, ChangeKind kind, Statement statement) {
    const uint8_t choices = statement.action == DO_MOVE ? 3 * 3 : 3 * 3 * 3;
    for (uint8_t choice = 0; choice < choices; choice++) {
        const Statement instead = {
            statement.action, {choice % 3, choice / 3 % 3, choice / 9}, statement.less, 1};
        if (memcmp(instead.pegs, statement.pegs, sizeof instead.pegs) != 0) {
            add_change(list, place, kind, instead);
        }
    }
}

static void add_changes_at(ChangeList *list, const Procedure *procedure, Change place) {
    const Branch *branch = &procedure->branches[place.branch];
    const Statement statement = branch->statements[place.at];
    Statement instead = statement;
    instead.times = 0;
    add_change(list, place, CHANGE_OMIT, instead);
    instead.times = 2;
    add_change(list, place, CHANGE_REPEAT, instead);
    if (place.at + 1 < branch->count) {
        add_change(list, place, CHANGE_ORDER, statement);
    }
    /* Other pegs in a program's only move are a change to its message. */
    const bool is_only_move = statement.action == DO_MOVE && procedure->branches[BASE_CASE].count == 0;
    if (!is_only_move) {
        add_other_pegs(list, place, CHANGE_PEGS, statement);
    }
    if (statement.action != DO_MOVE) {
        instead = statement;
        instead.less = 2;
        add_change(list, place, CHANGE_SIZE, instead);
    }
    if (statement.action == DO_SOLVE_HUGER || statement.action == DO_MOVE_PAIRS) {
        instead = statement;
        instead.action = statement.action == DO_SOLVE_HUGER ? DO_MOVE_PAIRS : DO_SOLVE_HUGER;
        add_change(list, place, CHANGE_PROCEDURE, instead);
    }
}

size_t program_list_changes(const Program *program, Change changes[MOST_CHANGES]) {
    ChangeList list = {changes, 0};
    for (Action name = DO_SOLVE_HUGER; name < ACTION_COUNT; name++) {
        const Procedure *procedure = &program->procedures[name];
        for (BranchKind branch = BASE_CASE; branch < BRANCH_COUNT; branch++) {
            for (uint8_t at = 0; at < procedure->branches[branch].count; at++) {
                add_changes_at(&list, procedure, (Change){.procedure = name, .branch = branch, .at = at});
            }
        }
        if (procedure->base_below > 0) {
            changes[list.count++] = (Change){CHANGE_BASE, name, .base_below = procedure->base_below - 1};
            changes[list.count++] = (Change){CHANGE_BASE, name, .base_below = procedure->base_below + 1};
        }
    }
    add_other_pegs(&list, (Change){0}, CHANGE_MESSAGE, (Statement)MOVE(A, B));
    changes[list.count++] = (Change){.kind = CHANGE_SAME_PEGS};
    return list.count;
}

/* A longer run is compared only as far as its moves are remembered, and then by its length. */
enum { MOST_MOVES_FOLLOWED = 16 * 1024 };
/* A changed program may make call after call and no move. */
enum { SPARE_CALLS = 256, CALLS_PER_MOVE = 4 };

/* A program, run beside one sample. */
typedef struct {
    const Program *program;
    const SampledRun *sample;
    bool skips_empty;
    bool met_empty;
    bool differs;
    uint64_t last_step; /* that need be followed */
    uint32_t heights[MIN_PEGS];
    uint64_t count;
    uint64_t calls;
} Trial;

static void make_move(Trial *trial, uint8_t from, uint8_t to) {
    if (trial->heights[from] > 0) {
        trial->heights[from]--;
        trial->heights[to]++;
    } else {
        trial->met_empty = true;
        if (trial->skips_empty) {
            return;
        }
    }
    const SampledRun *sample = trial->sample;
    const uint64_t step = ++trial->count;
    const Move *written = step == sample->wrong_step ? &sample->wrong_move : NULL;
    if (step <= REMEMBERED_MOVES) {
        written = &sample->moves[step - 1];
    }
    trial->differs =
        step > sample->count || (written != NULL && (written->from != from || written->to != to));
}

static bool is_over(const Trial *trial) {
    return trial->differs || trial->count == trial->last_step;
}

static const Branch *branch_taken(const Procedure *procedure, int n) {
    return &procedure->branches[n < procedure->base_below ? BASE_CASE : RECURSIVE_CASE];
}

static void perform(Trial *trial, Action name, int n, const uint8_t pegs[3]) {
    const Branch *branch = branch_taken(&trial->program->procedures[name], n);
    trial->differs |= ++trial->calls > SPARE_CALLS + CALLS_PER_MOVE * trial->count;
    for (const Statement *next = branch->statements; next < branch->statements + branch->count; next++) {
        const uint8_t passed[] = {pegs[next->pegs[0]], pegs[next->pegs[1]], pegs[next->pegs[2]]};
        for (int i = 0; i < next->times && !is_over(trial); i++) {
            if (next->action == DO_MOVE) {
                make_move(trial, passed[0], passed[1]);
            } else {
                perform(trial, next->action, n - next->less, passed);
            }
        }
    }
}

static Action first_procedure(const Program *program) {
    return program->puzzle == PUZZLE_HUGER ? DO_SOLVE_HUGER : DO_SOLVE_TOWER;
}

/* A call is never on a size below this. */
enum { LEAST_SIZE = -2 };

/* The lengths are added up from the smallest size. They may wrap around, far past any that was printed. */
static uint64_t moves_written(const Program *program, int size) {
    uint64_t lengths[MAX_DISKS + 1 - LEAST_SIZE][ACTION_COUNT] = {0};
    for (int n = LEAST_SIZE; n <= size; n++) {
        for (Action name = DO_SOLVE_HUGER; name < ACTION_COUNT; name++) {
            const Branch *branch = branch_taken(&program->procedures[name], n);
            for (const Statement *next = branch->statements; next < branch->statements + branch->count;
                 next++) {
                const uint64_t each =
                    next->action == DO_MOVE ? 1 : lengths[n - next->less - LEAST_SIZE][next->action];
                lengths[n - LEAST_SIZE][name] += next->times * each;
            }
        }
    }
    return lengths[size - LEAST_SIZE][first_procedure(program)];
}

static bool writes_sample(Trial *trial, uint8_t target_choice) {
    const SampledRun *sample = trial->sample;
    const uint8_t from = sample->from;
    const uint8_t to = sample_target(sample, target_choice);
    const bool is_long = sample->count > MOST_MOVES_FOLLOWED;
    if (is_long && sample->wrong_step > REMEMBERED_MOVES) {
        return false;
    }
    trial->last_step = is_long ? REMEMBERED_MOVES : UINT64_MAX;
    trial->heights[from] = game_disk_count(sample->game);
    perform(trial, first_procedure(trial->program), sample->game.size,
            (const uint8_t[]){from, to, third_peg(from, to)});
    if (trial->differs) {
        return false;
    }
    return sample->count == (is_long ? moves_written(trial->program, sample->game.size) : trial->count);
}

static bool writes_all(Trial setting, const SampledRun *samples, size_t count, uint8_t target_choice,
                       bool *met_empty) {
    bool writes = true;
    for (size_t i = 0; i < count && writes; i++) {
        Trial trial = setting;
        trial.sample = &samples[i];
        writes = writes_sample(&trial, target_choice);
        *met_empty |= trial.met_empty;
    }
    return writes;
}

bool program_writes(const Program *program, const SampledRun *samples, size_t count) {
    for (uint8_t choice = 0; choice < sample_target_choices(samples); choice++) {
        bool met_empty = false;
        if (writes_all((Trial){.program = program}, samples, count, choice, &met_empty)) {
            return true;
        }
        if (met_empty &&
            writes_all((Trial){program, .skips_empty = true}, samples, count, choice, &met_empty)) {
            return true;
        }
    }
    return false;
}
