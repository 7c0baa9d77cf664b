#include "running.h"

#include <stdlib.h>

#include "execution.h"
#include "failure_messages.h"
#include "huger/base/memory.h"
#include "turns.h"

static bool has_moves(const Verdict *verdict, size_t first_run) {
    for (size_t i = first_run; i < verdict->run_count; i++) {
        if (verdict->runs[i].moves > 0) {
            return true;
        }
    }
    return false;
}

static bool holds_moves(const BuiltProgram *program, const Buffer *text, size_t game) {
    Verdict verdict = judge_as_game(program, buffer_span(text), game);
    const bool holds = has_moves(&verdict, 0);
    verdict_free(&verdict);
    return holds;
}

static bool tells_moves_as_errors(const BuiltProgram *program, const Turn *turn) {
    return turn->progress == 0 && turn->result.errors.size > 0 && turn->ended_well &&
           holds_moves(program, &turn->result.errors, turn->game);
}

static void fail_by_turn(const BuiltProgram *program, const Turn *turn, Mark *mark) {
    Command command = *program->command;
    command.most_output = turn->most_output;
    failure_of_run(mark, &turn->result, &command);
    if (mark->status != STATUS_NOT_GRADED && mark->status != STATUS_COMPILE_ERROR) {
        failure_add_execution(&mark->verdict, program, turn);
    }
}

/* The first that the machine could not run, or else the first that did not end well, or NULL. */
static const Turn *failed_turn(const Turn *turns, size_t count) {
    const Turn *failed = NULL;
    for (const Turn *turn = turns; turn < turns + count; turn++) {
        if (turn->result.stop == STOP_NOT_RUN) {
            return turn;
        }
        if (failed == NULL && !turn->ended_well) {
            failed = turn;
        }
    }
    return failed;
}

/* The turns' outputs become the mark's, and each is judged as its own game or games. */
static Verdict judge_outputs(const BuiltProgram *program, const Turn *turns, size_t count, Buffer *output) {
    const Marker *marker = program->marker;
    CheckOptions check = program->rules->check;
    check.replay.read.precedent = program->precedent;
    Span *parts = memory_zeroed(count, sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        const Span printed = buffer_span(&turns[i].result.output);
        const size_t start = output->size;
        buffer_add(output, printed);
        if (count > 1 && printed.size > 0 && span_end(printed)[-1] != '\n') {
            buffer_char(output, '\n');
        }
        parts[i].size = output->size - start;
    }
    for (size_t i = 0; i < count; i++) {
        parts[i].data = i == 0 ? buffer_span(output).data : span_end(parts[i - 1]);
    }
    source_open_memory(marker->source, parts[0]);
    const Verdict verdict = turns->game == ALL_GAMES
                                ? checker_judge(marker->checker, marker->source, &check)
                                : checker_judge_parts(marker->checker, marker->source, parts, &check);
    free(parts);
    return verdict;
}

/* Frees the turns. */
static Mark mark_turns(const BuiltProgram *program, Turn *turns, size_t count) {
    Mark mark = {.status = STATUS_RAN};
    mark.verdict = judge_outputs(program, turns, count, &mark.output);
    mark.verdict.of_program = true;
    for (const Turn *turn = turns; turn < turns + count; turn++) {
        if (mark.verdict.note == NULL && turn->ended_well) {
            mark.verdict.note = failure_note(&turn->result);
        }
        if (tells_moves_as_errors(program, turn)) {
            verdict_explain(&mark.verdict, FAULT_NO_MOVES, "moves printed to standard error",
                            "The moves go to standard error, which is meant for error messages and is not "
                            "graded. Print them to standard output.");
        }
    }
    const Turn *failed = failed_turn(turns, count);
    if (failed != NULL) {
        fail_by_turn(program, failed, &mark);
    }
    for (size_t i = 0; i < count; i++) {
        turn_free(&turns[i]);
    }
    return mark;
}

/* The largest game goes first, since its output is the best one to learn the program's wording from. */
static Mark play_each(BuiltProgram *program) {
    const ReplayOptions *replay = &program->rules->check.replay;
    Turn *turns = memory_zeroed(replay->size_count, sizeof *turns);
    bool can_run = true;
    for (size_t size = replay->sizes[program->rules->largest]; size > 0; size--) {
        for (size_t game = 0; game < replay->size_count && can_run; game++) {
            if (replay->sizes[game] != size) {
                continue;
            }
            turns[game] = best_turn(program, game);
            can_run = turns[game].result.stop != STOP_NOT_RUN;
            if (program->precedent == NULL) {
                program->precedent = turns[game].proved;
                turns[game].proved = NULL;
            }
        }
    }
    const Mark mark = mark_turns(program, turns, replay->size_count);
    free(turns);
    return mark;
}

/* A program that stops after the first size has not shown whether it can solve the others, so it is given
 * each of them alone. */
static Mark play_together(BuiltProgram *program) {
    Turn turn = best_turn(program, ALL_GAMES);
    Mark mark = mark_turns(program, &turn, 1);
    const Verdict *verdict = &mark.verdict;
    if (mark.status == STATUS_NOT_GRADED || verdict->expected_runs < 2 || has_moves(verdict, 1)) {
        return mark;
    }
    const bool failed_in_first_game =
        mark.status != STATUS_RAN && !verdict->runs->solved && !verdict->runs->never_ends;
    if (failed_in_first_game) {
        return mark;
    }
    Mark each = play_each(program);
    if (each.status != STATUS_NOT_GRADED &&
        (!has_moves(&each.verdict, 1) || each.verdict.progress <= verdict->progress)) {
        mark_free(&each);
        return mark;
    }
    mark_free(&mark);
    if (each.status == STATUS_RAN) {
        verdict_fail_program(
            &each.verdict,
            memory_printf("the program plays only the first size in its input, so it was run "
                          "again for each of the others"),
            "only one size read",
            memory_printf("Read sizes in a loop until the input ends, solve each one, and ask "
                          "nothing between them."));
    }
    return each;
}

/* A program that will not take the size, and waits for another, plays a listed one that is typed in after it.
 */
static bool asks_again(const BuiltProgram *program, size_t unlisted) {
    const size_t listed = program->rules->largest;
    Buffer input = {0};
    add_game_input(&input, program->rules, listed);
    bool asks = false;
    if (input.size > 0) {
        Turn turn = turn_with_second_game(program, unlisted, listed);
        asks = holds_moves(program, &turn.result.output, listed);
        turn_free(&turn);
    }
    buffer_free(&input);
    return asks;
}

/* What the program did wrong with the unlisted size, or NULL. A larger game may take too long, so running out
 * of time is excused where all is right so far. */
static const char *fault_on_unlisted_size(const BuiltProgram *program, const Turn *turn, bool was_flawless) {
    const bool ran_out_of_time = turn_ran_out_of_time(turn);
    const Span printed = buffer_span(&turn->result.output);
    const char *newline =
        ran_out_of_time && printed.size > 0 ? memrchr(printed.data, '\n', printed.size) : NULL;
    Verdict verdict = judge_as_game(
        program, newline != NULL ? span_between(printed.data, newline + 1) : printed, turn->game);
    const char *fault = NULL;
    if (turn->result.stop == STOP_OUTPUT) {
        fault = "prints without end for";
    } else if (!ran_out_of_time) {
        fault = verdict.progress < 1 || (was_flawless && !verdict.ok) ? "is wrong for" : NULL;
    } else if (has_moves(&verdict, 0)) {
        fault = verdict.runs->stopped ? "is wrong for" : NULL;
    } else if (asks_again(program, turn->game)) {
        fault = "asks again when it is given";
    }
    verdict_free(&verdict);
    return fault;
}

static void try_unlisted_size(BuiltProgram *program, Mark *mark) {
    const MarkingRules *rules = program->rules;
    const bool was_flawless = mark->verdict.ok;
    Turn turn = best_turn(program, rules->check.replay.size_count);
    const char *fault = NULL;
    if (turn.result.stop == STOP_NOT_RUN) {
        fail_by_turn(program, &turn, mark);
    } else {
        fault = fault_on_unlisted_size(program, &turn, was_flawless);
    }
    if (fault != NULL) {
        verdict_hold(
            &mark->verdict,
            memory_printf("it solves every listed size but %s size %u, as a program with stored answers does",
                          fault, rules->unlisted_size),
            "only the listed sizes");
        mark->verdict.unproven = true;
    }
    turn_free(&turn);
}

Mark run_and_judge(const Command *command, const Language *language, const MarkingRules *rules,
                   const Marker *marker) {
    BuiltProgram program = {command, language, rules, marker, .typing = 0};
    Mark mark = rules->assignment->feeds_each ? play_each(&program) : play_together(&program);
    if (mark.status == STATUS_RAN && rules->unlisted_size > 0 && mark.verdict.progress == 1) {
        try_unlisted_size(&program, &mark);
    }
    free(program.precedent);
    return mark;
}
