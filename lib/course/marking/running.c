#include "running.h"

#include <stdlib.h>

#include "failure_messages.h"
#include "huger/base/memory.h"

enum { OUTPUT_PER_MOVE = 4096, MOST_OUTPUT = 1 << 30, MOST_ENTERS = 1 << 22 };
/* A Java program may make a new Scanner for each pause, and each swallows a buffer full. */
enum { ENTERS_PER_PAUSE = 16 * 1024, SPARE_PAUSES = 4 };

typedef enum {
    ENTERS_NONE,
    ENTERS_ONE,
    ENTERS_TWO,
    ENTERS_EACH_MOVE,
    ENTERS_EACH_BOARD,
    ENTERS_PLENTY
} Enters;

/* Where Enter is pressed, besides the one that ends each size. */
typedef struct {
    size_t first; /* how many */
    Enters between;
    Enters last;
} Typing;

/* A program that reads numbers passes over spare Enters, but one that reads lines needs just the right ones.
 */
static const Typing TYPINGS[] = {{0, ENTERS_NONE, ENTERS_NONE},
                                 {0, ENTERS_PLENTY, ENTERS_PLENTY},
                                 {2, ENTERS_PLENTY, ENTERS_PLENTY},
                                 {0, ENTERS_ONE, ENTERS_ONE},
                                 {0, ENTERS_TWO, ENTERS_TWO},
                                 {0, ENTERS_EACH_MOVE, ENTERS_EACH_MOVE},
                                 {0, ENTERS_EACH_BOARD, ENTERS_EACH_BOARD},
                                 {0, ENTERS_NONE, ENTERS_PLENTY},
                                 {1, ENTERS_NONE, ENTERS_NONE},
                                 {1, ENTERS_ONE, ENTERS_ONE},
                                 {1, ENTERS_PLENTY, ENTERS_PLENTY}};
enum { PLENTIFUL_TYPINGS = 3 };

typedef struct {
    const Command *command;
    const MarkingRules *rules;
    const Marker *marker;
    size_t typing;     /* that has served best */
    bool hangs_anyway; /* with Enters or without */
} BuiltProgram;

/* One execution, on some of the sizes. */
typedef struct {
    Command command; /* without its input */
    Result result;
    double progress;
    bool ended_well;
} Turn;

static Verdict judge_sizes(const BuiltProgram *program, const Buffer *output, Span sizes) {
    CheckOptions check = program->rules->check;
    check.records = false;
    check.replay.sizes = (const uint8_t *)sizes.data;
    check.replay.size_count = sizes.size;
    source_open_memory(program->marker->source, buffer_span(output));
    return checker_judge(program->marker->checker, program->marker->source, &check);
}

/* `sizes` has a byte for each. */
static Turn take_turn(const BuiltProgram *program, Command command, Span sizes, Typing typing) {
    const ReplayOptions *replay = &program->rules->check.replay;
    Buffer input = {0};
    uint64_t room = LEAST_OUTPUT;
    buffer_repeat(&input, "\n", typing.first);
    for (size_t i = 0; i < sizes.size; i++) {
        const Game game = {replay->read.puzzle, (uint8_t)sizes.data[i], MIN_PEGS,
                           allowance_barred(replay->allowance, MIN_PEGS)};
        const uint64_t moves = MIN(solver_recursive_length(game), MOST_OUTPUT);
        const uint64_t counts[] = {0, 1, 2, moves, moves + 1, (moves + SPARE_PAUSES) * ENTERS_PER_PAUSE};
        buffer_printf(&input, "%u\n", game.size);
        buffer_repeat(
            &input, "\n",
            (size_t)MIN(counts[i + 1 < sizes.size ? typing.between : typing.last], MOST_ENTERS / sizes.size));
        room += OUTPUT_PER_MOVE * moves;
    }
    command.size = program->rules->assignment->feeds_each ? (uint8_t)*sizes.data : 0;
    command.most_output = (size_t)MIN(room, MOST_OUTPUT);
    Turn turn = {.command = command};
    command.input = buffer_span(&input);
    turn.result = sandbox_run(&program->marker->sandbox, &command);
    turn.ended_well = program_ended_well(&turn.result);
    Verdict verdict = judge_sizes(program, &turn.result.output, sizes);
    turn.progress = verdict.progress;
    verdict_free(&verdict);
    buffer_free(&input);
    return turn;
}

static bool is_perfect(const Turn *turn) {
    return turn->progress == 1 && turn->ended_well;
}

static bool hangs(const Turn *turn) {
    return turn->result.stop > STOP_SIGNALLED;
}

static bool is_better(const Turn *a, const Turn *b) {
    return a->progress != b->progress ? a->progress > b->progress
                                      : a->ended_well - hangs(a) > b->ended_well - hangs(b);
}

/* The sizes alone come first, so a program that reads to the end of its input meets just that. */
static void try_enters(BuiltProgram *program, Span sizes, Turn *best) {
    const size_t tried = program->typing;
    bool minds_enters = false;
    for (size_t i = 1; i < LENGTH_OF(TYPINGS) && !is_perfect(best) && !program->hangs_anyway &&
                       (i < PLENTIFUL_TYPINGS || minds_enters);
         i++) {
        if (i == tried) {
            continue;
        }
        Turn turn = take_turn(program, *program->command, sizes, TYPINGS[i]);
        program->hangs_anyway = hangs(&turn) && hangs(best);
        minds_enters |= !span_equal(buffer_span(&turn.result.output), buffer_span(&best->result.output)) ||
                        !span_equal(buffer_span(&turn.result.errors), buffer_span(&best->result.errors));
        const bool wins = is_better(&turn, best) || turn.result.stop == STOP_NOT_RUN;
        result_free(wins ? &best->result : &turn.result);
        *best = wins ? turn : *best;
        program->typing = wins ? i : program->typing;
        program->hangs_anyway |= best->result.stop == STOP_NOT_RUN;
    }
}

/* A killed program loses what is in its buffer. Running every program without one would cost right ones time.
 */
static void recover_output(const BuiltProgram *program, Span sizes, Turn *turn) {
    Command command = *program->command;
    command.unbuffered = true;
    command.seconds = turn->result.stop == STOP_CPU ? 1 : command.seconds;
    Turn again = take_turn(program, command, sizes, TYPINGS[program->typing]);
    if (again.result.output.size > turn->result.output.size) {
        const Buffer shorter = turn->result.output;
        turn->result.output = again.result.output;
        again.result.output = shorter;
    }
    result_free(&again.result);
}

static Turn best_turn(BuiltProgram *program, Span sizes) {
    Turn turn = take_turn(program, *program->command, sizes, TYPINGS[program->typing]);
    if (turn.result.stop != STOP_NOT_RUN) {
        try_enters(program, sizes, &turn);
    }
    if (turn.result.stop >= STOP_SIGNALLED && turn.result.stop < STOP_OUTPUT) {
        recover_output(program, sizes, &turn);
    }
    return turn;
}

static bool tells_moves_as_errors(const BuiltProgram *program, const Turn *turn, Span sizes) {
    if (turn->progress > 0 || turn->result.errors.size == 0 || !turn->ended_well) {
        return false;
    }
    Verdict verdict = judge_sizes(program, &turn->result.errors, sizes);
    const bool tells = verdict.run_count > 0 && verdict.runs->moves > 0;
    verdict_free(&verdict);
    return tells;
}

static void try_unlisted_size(BuiltProgram *program, Mark *mark) {
    const uint8_t size = program->rules->unlisted_size;
    const Span sizes = {(const char *)&size, 1};
    Turn turn = take_turn(program, *program->command, sizes, TYPINGS[program->typing]);
    if (!hangs(&turn)) {
        try_enters(program, sizes, &turn);
    }
    Verdict next = judge_sizes(program, &turn.result.output, sizes);
    if (turn.result.stop == STOP_NOT_RUN) {
        failure_of_run(mark, &turn.result, &turn.command);
    } else if (!hangs(&turn) && (next.progress < 1 || (mark->verdict.ok && !next.ok))) {
        verdict_hold(
            &mark->verdict,
            memory_printf(
                "it solves every listed size but gets size %u wrong, as a program with stored answers does",
                size),
            "only the listed sizes");
        mark->verdict.unproven = true;
    }
    verdict_free(&next);
    result_free(&turn.result);
}

Mark run_and_judge(const Command *command, const MarkingRules *rules, const Marker *marker) {
    const ReplayOptions *replay = &rules->check.replay;
    const size_t turns = rules->assignment->feeds_each ? replay->size_count : 1;
    BuiltProgram program = {command, rules, marker, .typing = 0};
    Mark mark = {.status = STATUS_RAN};
    Turn failed = {.ended_well = true};
    char *note = NULL;
    bool misdirects = false;
    Span *parts = memory_zeroed(turns, sizeof *parts);
    for (size_t i = 0; i < turns && failed.result.stop != STOP_NOT_RUN; i++) {
        const Span sizes = {(const char *)replay->sizes + i, replay->size_count / turns};
        Turn turn = best_turn(&program, sizes);
        misdirects |= tells_moves_as_errors(&program, &turn, sizes);
        const Span printed = buffer_span(&turn.result.output);
        const bool needs_end = turns > 1 && printed.size > 0 && span_end(printed)[-1] != '\n';
        buffer_add(&mark.output, printed);
        buffer_text(&mark.output, needs_end ? "\n" : "");
        parts[i].size = printed.size + needs_end;
        note = note == NULL && turn.ended_well ? failure_note(&turn.result) : note;
        const bool is_told = (failed.ended_well && !turn.ended_well) || turn.result.stop == STOP_NOT_RUN;
        result_free(is_told ? &failed.result : &turn.result);
        failed = is_told ? turn : failed;
    }
    for (size_t i = 0; i < turns; i++) {
        parts[i].data = i == 0 ? buffer_span(&mark.output).data : span_end(parts[i - 1]);
    }
    source_open_memory(marker->source, parts[0]);
    mark.verdict = turns > 1 ? checker_judge_parts(marker->checker, marker->source, parts, &rules->check)
                             : checker_judge(marker->checker, marker->source, &rules->check);
    mark.verdict.of_program = true;
    mark.verdict.note = note;
    if (misdirects) {
        verdict_explain(
            &mark.verdict, FAULT_NO_MOVES, "moves printed to standard error",
            "The moves go to standard error, which is not graded. Print them to standard output, and "
            "not to cerr, stderr, System.err or sys.stderr.");
    }
    if (!failed.ended_well) {
        failure_of_run(&mark, &failed.result, &failed.command);
    } else if (rules->unlisted_size > 0 && mark.verdict.progress == 1) {
        try_unlisted_size(&program, &mark);
    }
    result_free(&failed.result);
    free(parts);
    return mark;
}
