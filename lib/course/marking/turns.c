#include "turns.h"

#include <stdlib.h>

#include "failure_messages.h"
#include "huger/base/memory.h"
#include "huger/config/case_fields.h"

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

/* Where Enter is pressed, besides the one that ends each game's input. */
typedef struct {
    size_t first; /* how many */
    Enters between;
    Enters last;
} Typing;

/* A program that reads numbers passes over spare Enters, but one that reads lines needs just the right ones.
 * The first has none, so a program that reads to the end of its input meets just that. Those after the
 * plentiful ones are tried only on a program whose output Enters change. */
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

/* The games of one turn. */
typedef struct {
    size_t first;
    size_t count;
} GameRange;

static GameRange range_of(const MarkingRules *rules, size_t game) {
    return game == ALL_GAMES ? (GameRange){0, rules->check.replay.size_count} : (GameRange){game, 1};
}

/* With fields for a game's values. */
static Span input_template(const Assignment *assignment) {
    if (assigned(assignment, ASSIGNED_INPUT) != NULL) {
        return span_of(assigned(assignment, ASSIGNED_INPUT));
    }
    const bool is_told_otherwise =
        assigned(assignment, ASSIGNED_ARGS) != NULL || assigned(assignment, ASSIGNED_CALL) != NULL;
    return span_of(is_told_otherwise ? "" : "{n}");
}

void add_game_input(Buffer *out, const MarkingRules *rules, size_t game) {
    const Span template = input_template(rules->assignment);
    const GameRange games = range_of(rules, game);
    if (template.size == 0) {
        return;
    }
    for (size_t i = 0; i < games.count; i++) {
        rules_fill_in(rules, games.first + i, template, out);
        buffer_text(out, span_end(template)[-1] == '\n' ? "" : "\n");
    }
}

/* The words are parted before their fields are filled in, so a peg's name stays one word, and stays text. */
void add_game_arguments(Buffer *out, const MarkingRules *rules, size_t game) {
    Span rest = span_of(rules->assignment->values[ASSIGNED_ARGS]);
    Buffer word = {0};
    Buffer filled = {0};
    while (args_next_word(&rest, &word)) {
        filled.size = 0;
        rules_fill_in(rules, game, buffer_span(&word), &filled);
        buffer_add_shell_word(out, buffer_string(&filled));
    }
    buffer_free(&word);
    buffer_free(&filled);
}

/* Of the recursion on three pegs, which more pegs only shorten. */
static uint64_t usual_moves(const MarkingRules *rules, size_t number) {
    const ReplayOptions options = rules_game(rules, number);
    const Game game = {options.read.puzzle, options.sizes[0], MIN_PEGS,
                       allowance_barred(options.allowance, MIN_PEGS)};
    return MIN(solver_recursive_length(game), MOST_OUTPUT);
}

static void type_in(Buffer *input, const MarkingRules *rules, size_t game, Typing typing) {
    const GameRange games = range_of(rules, game);
    buffer_repeat(input, "\n", typing.first);
    for (size_t i = 0; i < games.count; i++) {
        const uint64_t moves = usual_moves(rules, games.first + i);
        const uint64_t counts[] = {0, 1, 2, moves, moves + 1, (moves + SPARE_PAUSES) * ENTERS_PER_PAUSE};
        const Enters enters = i + 1 < games.count ? typing.between : typing.last;
        add_game_input(input, rules, games.first + i);
        buffer_repeat(input, "\n", (size_t)MIN(counts[enters], MOST_ENTERS / games.count));
    }
}

static size_t room_for_output(const MarkingRules *rules, size_t game) {
    const GameRange games = range_of(rules, game);
    uint64_t room = LEAST_OUTPUT;
    for (size_t i = 0; i < games.count; i++) {
        room += OUTPUT_PER_MOVE * usual_moves(rules, games.first + i);
    }
    return (size_t)MIN(room, MOST_OUTPUT);
}

Verdict judge_as_game(const BuiltProgram *program, Span text, size_t game) {
    CheckOptions check = program->rules->check;
    check.records = false;
    if (game != ALL_GAMES) {
        check.replay = rules_game(program->rules, game);
    }
    check.replay.read.precedent = program->precedent;
    source_open_memory(program->marker->source, text);
    return checker_judge(program->marker->checker, program->marker->source, &check);
}

static void judge_turn(const BuiltProgram *program, Turn *turn) {
    Verdict verdict = judge_as_game(program, buffer_span(&turn->result.output), turn->game);
    const Reading *reading = reader_reading(replay_reader(checker_replay(program->marker->checker)));
    const bool was_learned =
        reading->wording.form == FORM_WORDED && reading->wording.source == WORDING_LEARNED;
    const bool has_proved_itself =
        verdict.run_count > 0 && verdict.runs->moves >= TIMES_TO_PROVE && verdict.doubt == NULL;
    if (was_learned && has_proved_itself) {
        turn->proved = memory_copy(reading, sizeof *reading);
    }
    turn->ended_well = program_ended_well(&turn->result);
    turn->progress = verdict.progress;
    verdict_free(&verdict);
}

static Turn run_with_input(const BuiltProgram *program, Command command, size_t game, Span input) {
    const MarkingRules *rules = program->rules;
    Buffer script = {0};
    buffer_add(&script, span_trim(span_of(command.script)));
    if (game != ALL_GAMES) {
        add_game_arguments(&script, rules, game);
        command.size = rules_game(rules, game).sizes[0];
        command.driver_case = assigned(rules->assignment, ASSIGNED_CALL) != NULL ? (uint32_t)game + 1 : 0;
    }
    command.script = buffer_string(&script);
    command.input = input;
    command.most_output = room_for_output(rules, game);
    Turn turn = {game, command.most_output, .result = sandbox_run(&program->marker->sandbox, &command)};
    judge_turn(program, &turn);
    buffer_free(&script);
    return turn;
}

static Turn take_turn(const BuiltProgram *program, Command command, size_t game, size_t typing) {
    Buffer input = {0};
    type_in(&input, program->rules, game, TYPINGS[typing]);
    Turn turn = run_with_input(program, command, game, buffer_span(&input));
    turn.typing = typing;
    buffer_free(&input);
    return turn;
}

Turn turn_with_second_game(const BuiltProgram *program, size_t game, size_t second) {
    Buffer input = {0};
    add_game_input(&input, program->rules, game);
    add_game_input(&input, program->rules, second);
    Command command = *program->command;
    command.unbuffered = true;
    command.seconds = 1;
    const Turn turn = run_with_input(program, command, second, buffer_span(&input));
    buffer_free(&input);
    return turn;
}

void turn_free(Turn *turn) {
    result_free(&turn->result);
    free(turn->proved);
    turn->proved = NULL;
}

static bool hangs(const Turn *turn) {
    return turn->result.stop > STOP_SIGNALLED;
}

static bool is_better(const Turn *a, const Turn *b) {
    if (a->progress != b->progress) {
        return a->progress > b->progress;
    }
    return a->ended_well != b->ended_well ? a->ended_well : !hangs(a) && hangs(b);
}

static bool print_alike(const Turn *a, const Turn *b) {
    return span_equal(buffer_span(&a->result.output), buffer_span(&b->result.output)) &&
           span_equal(buffer_span(&a->result.errors), buffer_span(&b->result.errors));
}

static bool may_be_bettered(const BuiltProgram *program, const Turn *turn) {
    const bool is_perfect = turn->progress == 1 && turn->ended_well;
    return !is_perfect && !program->hangs_anyway && turn->result.stop != STOP_NOT_RUN;
}

static void try_enters(BuiltProgram *program, Turn *best) {
    const size_t tried = program->typing;
    bool minds_enters = false;
    for (size_t typing = 1; typing < LENGTH_OF(TYPINGS) && may_be_bettered(program, best); typing++) {
        if (typing == tried || (typing >= PLENTIFUL_TYPINGS && !minds_enters)) {
            continue;
        }
        Turn turn = take_turn(program, *program->command, best->game, typing);
        program->hangs_anyway = hangs(&turn) && hangs(best);
        minds_enters |= !print_alike(&turn, best);
        if (is_better(&turn, best) || turn.result.stop == STOP_NOT_RUN) {
            turn_free(best);
            *best = turn;
            program->typing = typing;
        } else {
            turn_free(&turn);
        }
    }
}

/* A killed program loses what is in its buffer. Running every program without one would cost right ones time.
 */
static void recover_output(const BuiltProgram *program, Turn *turn) {
    Command command = *program->command;
    command.unbuffered = true;
    if (turn->result.stop == STOP_CPU) {
        command.seconds = 1;
    }
    Turn again = take_turn(program, command, turn->game, program->typing);
    if (again.result.output.size > turn->result.output.size) {
        const Turn shorter = *turn;
        turn->result.output = again.result.output;
        turn->proved = again.proved;
        turn->progress = again.progress;
        again.result.output = shorter.result.output;
        again.proved = shorter.proved;
    }
    turn_free(&again);
}

Turn best_turn(BuiltProgram *program, size_t game) {
    const bool is_unlisted = game == program->rules->check.replay.size_count;
    Turn turn = take_turn(program, *program->command, game, program->typing);
    /* A program that got through the listed games is not waiting for Enter when it hangs on one more. */
    const bool hangs_for_size = is_unlisted && hangs(&turn);
    /* A program that is given no input may still wait for Enter before it ends. */
    const bool may_wait = input_template(program->rules->assignment).size > 0 || turn.progress == 1;
    if (may_wait && !hangs_for_size) {
        try_enters(program, &turn);
    }
    if (turn.result.stop >= STOP_SIGNALLED && turn.result.stop < STOP_OUTPUT) {
        recover_output(program, &turn);
    }
    return turn;
}
