#include "execution.h"

#include "failure_messages.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/text/position.h"

enum { LAST_LINES = 4, LAST_LINE_BYTES = 160 };

/* As a student would type it. A language's usual command has more in it, for the sake of odd projects. */
static void add_command(Buffer *out, const BuiltProgram *program, size_t game) {
    const MarkingRules *rules = program->rules;
    const Command *command = program->command;
    const char *own = assigned(rules->assignment, ASSIGNED_RUN);
    if (own != NULL) {
        if (game != ALL_GAMES && has_word(span_of(own), span_of("N"))) {
            buffer_printf(out, "export N=%u; ", rules_game(rules, game).sizes[0]);
        }
        buffer_add(out, span_trim(span_of(own)));
    } else if (program->language->interpreter != NULL) {
        buffer_text(out, program->language->interpreter);
        buffer_add_shell_word(out,
                              command->main != NULL ? command->main : command->arguments[0] + strlen("./"));
    } else {
        buffer_text(out, program->language->run);
    }
    if (game != ALL_GAMES) {
        add_game_arguments(out, rules, game);
    }
}

/* A very long line is shown by its start. */
static char *last_lines_of(Span output) {
    const Span printed = span_trim(output);
    Span rest = span_after(printed, span_without_lines(printed, LAST_LINES).size);
    Buffer lines = {0};
    while (rest.size > 0) {
        const Span line = span_cut(&rest, '\n');
        buffer_add(&lines, span_head(line, unicode_character_start(line, LAST_LINE_BYTES)));
        buffer_text(&lines, line.size > LAST_LINE_BYTES ? "...\n" : "\n");
    }
    char *shown = failure_quote(buffer_span(&lines));
    buffer_free(&lines);
    return shown;
}

static Execution *execution_of(const BuiltProgram *program, const Turn *turn) {
    const MarkingRules *rules = program->rules;
    const char *call = assigned(rules->assignment, ASSIGNED_CALL);
    Buffer command = {0};
    Buffer input = {0};
    if (call != NULL) {
        rules_fill_in(rules, turn->game, span_trim(span_of(call)), &command);
    } else {
        add_command(&command, program, turn->game);
    }
    add_game_input(&input, rules, turn->game);
    const Execution execution = {.command = unicode_excerpt(buffer_span(&command), SIZE_MAX),
                                 .is_call = call != NULL,
                                 .input = failure_quote(buffer_span(&input)),
                                 .had_spare_enters = turn->typing > 0,
                                 .last_lines = last_lines_of(buffer_span(&turn->result.output))};
    buffer_free(&command);
    buffer_free(&input);
    return memory_copy(&execution, sizeof execution);
}

/* Where all the games were played in one turn, it is the one after the last that was solved. */
static size_t game_at_fault(const Verdict *verdict, const Turn *turn) {
    if (turn->game != ALL_GAMES) {
        return turn->game;
    }
    const size_t last = MIN(verdict->run_count, verdict->expected_runs) - 1;
    const bool had_moved_on = verdict->runs[last].solved && last + 1 < verdict->expected_runs;
    return had_moved_on ? last + 1 : last;
}

void failure_add_execution(Verdict *verdict, const BuiltProgram *program, const Turn *turn) {
    Fault *failure = verdict->failure;
    failure->execution = execution_of(program, turn);
    const size_t game = game_at_fault(verdict, turn);
    failure->run = game + 1;
    if (game >= verdict->run_count || !verdict->runs[game].sized || verdict->names == NULL) {
        return;
    }
    const RunVerdict *run = &verdict->runs[game];
    Buffer why_not = {0};
    failure->has_board = position_parse(span_of(run->final), run->game.puzzle, &failure->board, &why_not);
    failure->step = run->moves;
    buffer_free(&why_not);
}
