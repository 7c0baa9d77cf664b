#include "huger/check/checker.h"

#include "huger/base/memory.h"
#include "huger/check/aspects/divergence.h"
#include "huger/check/aspects/format_judge.h"
#include "huger/check/aspects/waste.h"
#include "huger/check/hints/hints.h"
#include "huger/read/reading_options.h"
#include "huger/text/position.h"
#include "progress.h"

#include <stdlib.h>

enum { MOST_RECORDED_RUNS = 40 };

struct Checker {
    Solver *solver;
    Replay *replay;
    Divergence divergence;
    Waste waste;
    FormatJudge format;
    const CheckOptions *options;
    ReplayOptions judging; /* The replay still reads these after the input has ended. */
    Verdict verdict;
    const Run *run; /* NULL between runs */
    RunRecording *recording;
    bool has_failed; /* an earlier run */
    bool has_board_at_fault;
    SampledRun samples[MAX_SAMPLED_RUNS];
    size_t sample_count;
    Board previous_final; /* of the run before */
    char *impossible;     /* why a required aspect cannot be judged */
};

Checker *checker_new(void) {
    Checker *checker = memory_zeroed(1, sizeof *checker);
    checker->solver = solver_new();
    checker->replay = replay_new(checker->solver);
    return checker;
}

void checker_free(Checker *checker) {
    divergence_free(&checker->divergence);
    waste_free(&checker->waste);
    format_judge_free(&checker->format);
    replay_free(checker->replay);
    solver_free(checker->solver);
    free(checker);
}

const Replay *checker_replay(const Checker *checker) {
    return checker->replay;
}

static bool has_fault(const Checker *checker) {
    return checker->run != NULL &&
           (checker->run->stopped ||
            fault_earliest(checker->run->faults, checker->options->rubric.required) != NULL);
}

/* Why an aspect that is required cannot be judged in this run, as a new string; or NULL. */
static char *why_impossible(const Checker *checker, const Run *run) {
    const Aspects required = checker->options->rubric.required;
    const bool lacks_algorithm = aspects_have(required, ASPECT_ALGORITHM) && !checker->divergence.known;
    const bool lacks_shortest = aspects_have(required, ASPECT_OPTIMAL) && !checker->waste.shortest.known;
    if (!run->sized || (!lacks_algorithm && !lacks_shortest)) {
        return NULL;
    }
    const Aspect aspect = lacks_algorithm ? ASPECT_ALGORITHM : ASPECT_OPTIMAL;
    const char *obstacle =
        solver_obstacle(lacks_algorithm ? ALGORITHM_RECURSIVE : ALGORITHM_OPTIMAL, &run->start, &run->goal);
    return memory_printf("`%s` cannot be required here: %s", ASPECT_NAMES[aspect],
                         obstacle != NULL ? obstacle : "this is no slice of the recursion");
}

static void on_begin(void *context, Run *run) {
    Checker *checker = context;
    checker->run = run;
    if (checker->options->records && run->sized && run->number <= MOST_RECORDED_RUNS) {
        checker->recording =
            memory_copy(&(RunRecording){run->start, run->goal, .done = 0}, sizeof(RunRecording));
    }
    divergence_begin(&checker->divergence, checker->solver, run);
    waste_begin(&checker->waste, checker->solver, run);
    format_judge_begin(&checker->format, run);
    if (checker->impossible == NULL) {
        checker->impossible = why_impossible(checker, run);
    }
}

static void record_text(Checker *checker, Span text, uint64_t line) {
    recording_add_text(&checker->verdict.printed, text, line, checker->has_failed || has_fault(checker));
}

static bool on_moves(void *context, Run *run, const Batch *batch) {
    Checker *checker = context;
    if (checker->recording != NULL) {
        recording_add_moves(checker->recording, batch, has_fault(checker));
        /* Any other batch's text comes to on_text as well. */
        if (batch->exact != NULL) {
            record_text(checker, batch->text, batch->line);
        }
    }
    divergence_follow(&checker->divergence, run, batch);
    /* Hanoi's recursion wastes nothing. */
    if (!checker->divergence.following || run->start.game.puzzle != PUZZLE_HANOI) {
        waste_follow(&checker->waste, run, batch);
    }
    format_judge_moves(&checker->format, batch);
    return true;
}

static void on_text(void *context, Span text, uint64_t line, EventKind kind) {
    Checker *checker = context;
    if (checker->options->records) {
        record_text(checker, text, line);
    }
    format_judge_text(&checker->format, text, line, kind);
}

static void on_close(void *context, Run *run) {
    Checker *checker = context;
    divergence_end(&checker->divergence, run);
    waste_end(&checker->waste, run);
    format_judge_close(&checker->format);
}

/* True where nothing that the run did in this aspect has gone unjudged. */
static bool was_judged(const Checker *checker, const Run *run, Aspect aspect) {
    if (aspect == ASPECT_RUNS) {
        const bool shows_a_run = run->written.count > 0 || run->claims.has_start || run->claims.bannered;
        return shows_a_run || run->faults[ASPECT_RULES] == NULL;
    }
    if (run->stopped) {
        return false;
    }
    /* A run that ends short of the goal has not followed anything to the end, unless it is meant to be a
     * part. Even then, some games are judged only by their whole length. */
    const bool may_be_part = !aspects_have(checker->options->rubric.required, ASPECT_GOAL);
    const Game game = run->start.game;
    if (aspect == ASPECT_ALGORITHM) {
        return checker->divergence.known && (run_is_solved(run) || (may_be_part && game.pegs == MIN_PEGS));
    }
    if (aspect == ASPECT_OPTIMAL) {
        return checker->waste.shortest.known &&
               (run_is_solved(run) || (may_be_part && solver_knows_all(game)));
    }
    return true;
}

static Outcome outcome_of(const Checker *checker, const Run *run, Aspect aspect) {
    if (run->faults[aspect] != NULL) {
        return fault_is_doubt(run->faults[aspect]) ? OUTCOME_UNKNOWN : OUTCOME_FAIL;
    }
    return was_judged(checker, run, aspect) ? OUTCOME_PASS : OUTCOME_UNKNOWN;
}

static Evidence evidence_for(const Checker *checker, const Fault *fault, const Run *run) {
    return (Evidence){.fault = fault,
                      .run = run,
                      .options = &checker->options->replay,
                      .tally = reader_tally(replay_reader(checker->replay)),
                      .solver = checker->solver,
                      .previous_final = run != NULL && run->number > 1 ? &checker->previous_final : NULL};
}

/* Once the moves have gone wrong, the disks and boards that a program prints are wrong because of that. A
 * wrong move may even get the right pegs by chance, and show first by the disk that it names. */
static bool results_from_wrong_moves(const Run *run, const Fault *fault, Aspects binding) {
    const Fault *in_moves = fault_earliest(run->faults, binding & ASPECTS_OF_MOVES);
    const Fault *ending = run->faults[ASPECT_GOAL];
    const bool is_complete = run_is_solved(run) || (ending != NULL && ending->code == FAULT_WRONG_GOAL);
    if (in_moves == NULL || fault_is_doubt(in_moves) || is_complete || fault->step == 0) {
        return false;
    }
    const Aspect aspect = fault_aspect(fault->code);
    return aspect == ASPECT_DISKS || (aspect == ASPECT_STATES && fault->step >= in_moves->step);
}

static void add_hints(Checker *checker, Run *run, const RunVerdict *judged) {
    const Aspects binding = verdict_binding(judged, checker->options->rubric.required);
    const Fault *first = fault_earliest(run->faults, binding);
    Aspects left = binding & ~(1U << ASPECT_FORMAT);
    for (Fault *fault; (fault = fault_earliest(run->faults, left)) != NULL;
         left &= ~(1U << fault_aspect(fault->code))) {
        /* At the wrong size, or past the sizes, the other faults have no cause of their own. */
        const bool results_from_size = fault != first && fault_aspect(first->code) == ASPECT_RUNS;
        if (!fault_is_doubt(fault) && (results_from_size || results_from_wrong_moves(run, fault, binding))) {
            fault->is_a_result = true;
        } else {
            const Evidence evidence = evidence_for(checker, fault, run);
            hints_add(fault, &evidence);
        }
    }
}

/* True where we have all the moves that the program wrote for a game of the asked size. */
static bool moves_are_known(const Run *run) {
    const Fault *rules = run->faults[ASPECT_RULES];
    /* A number that is no peg may have been misread, but it may also be what a wrong formula gives. */
    const bool has_strange_peg = rules != NULL && rules->code == FAULT_NO_SUCH_PEG;
    if (run->faults[ASPECT_RUNS] != NULL || (run_is_lost(run) && !has_strange_peg)) {
        return false;
    }
    if (rules == NULL || rules->has_move) {
        return true;
    }
    /* A slip may leave nothing to print for one disk. */
    return rules->code == FAULT_NO_MOVES && run->start.game.size == 1;
}

/* Keeps the run's moves for the hints that look at all runs together. False where they could tell those
 * nothing. */
static bool sample_run(Checker *checker, const Run *run) {
    const Lineage lineage = divergence_lineage(&checker->divergence, run);
    const Game game = run->start.game;
    const bool is_whole_classic_game = game.pegs == MIN_PEGS && game.barred == 0 && run->first_step == 0;
    const bool has_recursion = lineage.known && !goal_reached(&lineage.goal, &lineage.start);
    if (!is_whole_classic_game || !has_recursion || !moves_are_known(run) ||
        checker->sample_count == MAX_SAMPLED_RUNS) {
        return false;
    }
    Board end = lineage.start;
    plan_apply(&checker->divergence.plan, checker->divergence.plan.root, &end);
    SampledRun *sample = &checker->samples[checker->sample_count++];
    *sample = (SampledRun){.game = game,
                           .from = board_tower_peg(&lineage.start),
                           .to = board_peg_of(&end, game_largest_disk(game)),
                           .count = run->written.count};
    if (run->goal.any && game.puzzle == PUZZLE_HANOI) {
        sample->to = PEG_NONE;
    }
    memcpy(sample->moves, run->written.moves, sizeof sample->moves);
    const Fault *wrong = fault_earliest(run->faults, 1U << ASPECT_RULES | 1U << ASPECT_ALGORITHM);
    if (wrong != NULL && wrong->has_move) {
        sample->wrong_step = wrong->step;
        sample->wrong_move = wrong->move;
    }
    return true;
}

/* Runs may be read with different names, and those of the first board at fault matter most. */
static void keep_names(Checker *checker, const Run *run, const RunVerdict *judged) {
    Verdict *verdict = &checker->verdict;
    const Fault *first =
        fault_earliest(run->faults, verdict_binding(judged, checker->options->rubric.required));
    const bool has_board = first != NULL && first->has_board;
    const bool may_be_drawn = judged->recording != NULL || fault_earliest(run->faults, ALL_ASPECTS) != NULL;
    const bool is_first_drawn = may_be_drawn && verdict->names == NULL;
    const bool is_first_at_fault = has_board && !checker->has_board_at_fault;
    if (is_first_drawn || is_first_at_fault) {
        checker->has_board_at_fault = has_board;
        free(verdict->names);
        verdict->names = memory_copy(&run->reading->naming.names, sizeof run->reading->naming.names);
        names_make_printable(verdict->names);
    }
}

static void measure_run(const Checker *checker, const Run *run, RunVerdict *judged) {
    judged->start = position_text(&run->start);
    judged->final = position_text(&run->board);
    judged->goal = run->goal.any ? memory_printf("any") : position_text(&run->goal.position);
    judged->optimal_moves = checker->waste.shortest;
    judged->remaining = solver_distance(checker->solver, &run->board, &run->goal);
    judged->progress = progress_of_run(run, judged, divergence_share(&checker->divergence));
    const Fault *wasted = run->faults[ASPECT_OPTIMAL];
    if (wasted != NULL && wasted->has_move) {
        judged->first_wasted_step = count_of(wasted->step);
    }
    const Fault *divergent = run->faults[ASPECT_ALGORITHM];
    if (divergent != NULL && run->start.game.pegs == MIN_PEGS) {
        judged->first_divergent_step = count_of(divergent->step);
    }
}

static RunVerdict judge_run(const Checker *checker, const Run *run) {
    RunVerdict judged = {.game = run->start.game,
                         .sized = run->sized,
                         .extra = run->extra,
                         .solved = run_is_solved(run),
                         .stopped = run->stopped,
                         .nests_counts = run->written.nests_counts,
                         .never_ends = run_never_ends_after_goal(run),
                         .bannered = run->claims.bannered,
                         .headed = run->claims.headed,
                         .follows_algorithm =
                             checker->divergence.known && run->faults[ASPECT_ALGORITHM] == NULL,
                         .moves = run->moves,
                         .first_step = run->first_step};
    if (run->sized) {
        measure_run(checker, run, &judged);
    }
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        judged.outcomes[aspect] = outcome_of(checker, run, aspect);
        judged.faults[aspect] = run->faults[aspect];
        /* Where each size is judged as an input of its own, the replay calls every run the first. */
        if (run->faults[aspect] != NULL) {
            run->faults[aspect]->run = checker->verdict.run_count + 1;
        }
    }
    return judged;
}

/* The verdict takes over the run's faults and assumptions. */
static void keep_run(Verdict *verdict, Run *run, RunVerdict *judged) {
    memset(run->faults, 0, sizeof run->faults);
    memcpy(judged->assumed, run->assumed, sizeof judged->assumed);
    judged->assumed_count = run->assumed_count;
    run->assumed_count = 0;
    verdict->runs = memory_grow(verdict->runs, verdict->run_count, sizeof *judged);
    verdict->runs[verdict->run_count++] = *judged;
}

static void on_finish(void *context, Run *run) {
    Checker *checker = context;
    format_judge_finish(&checker->format);
    RunVerdict judged = judge_run(checker, run);
    add_hints(checker, run, &judged);
    judged.is_sampled = sample_run(checker, run);
    judged.recording = checker->recording;
    if (judged.recording != NULL) {
        judged.recording->lineage = divergence_lineage(&checker->divergence, run);
    }
    keep_names(checker, run, &judged);
    checker->has_failed |= has_fault(checker);
    checker->previous_final = run->board;
    checker->recording = NULL;
    checker->run = NULL;
    keep_run(&checker->verdict, run, &judged);
}

static void open_verdict(Checker *checker, const CheckOptions *options) {
    Verdict *verdict = &checker->verdict;
    *verdict = (Verdict){0};
    checker->options = options;
    checker->impossible = NULL;
    checker->has_failed = checker->has_board_at_fault = false;
    checker->sample_count = 0;
    checker->divergence.names_calls = aspects_have(options->rubric.required, ASPECT_ALGORITHM);
    format_judge_open(&checker->format, &options->replay.read,
                      aspects_have(options->rubric.required, ASPECT_FORMAT) ? verdict : NULL);
}

static void judge_source(Checker *checker, Source *source, const ReplayOptions *options) {
    Verdict *verdict = &checker->verdict;
    checker->judging = *options;
    checker->judging.reply.is_judged = true;
    replay_input(checker->replay, source, &checker->judging,
                 (Listener){checker, on_begin, on_moves, on_text, on_close, on_finish});
    const Reader *reader = replay_reader(checker->replay);
    Buffer reading = {0};
    free(verdict->reading);
    reading_describe(&reading, reader_reading(reader));
    verdict->reading = buffer_take(&reading);
    const Wording *wording = &reader_reading(reader)->wording;
    verdict->learned =
        wording->form != FORM_NOTHING && wording->form != FORM_TRACE && wording->source != WORDING_ASSIGNED;
    verdict->skipped_lines += reader_tally(reader)->skipped_lines;
}

static void add_missing_run(Checker *checker) {
    Verdict *verdict = &checker->verdict;
    verdict->missing = replay_missing_run(checker->replay);
    /* A run that broke off explains the missing ones, and has its own hint. */
    const RunVerdict *last = &verdict->runs[verdict->run_count - 1];
    const Fault *ending = last->faults[ASPECT_GOAL];
    const bool last_broke_off = last->stopped || (ending != NULL && ending->code == FAULT_UNFINISHED);
    if (!fault_is_doubt(verdict->missing) && !last_broke_off) {
        const Evidence evidence = evidence_for(checker, verdict->missing, NULL);
        hints_add(verdict->missing, &evidence);
    }
}

static Verdict close_verdict(Checker *checker, const Source *source) {
    Verdict *verdict = &checker->verdict;
    const CheckOptions *options = checker->options;
    verdict->expected_runs = options->replay.size_count > 0 ? options->replay.size_count : verdict->run_count;
    for (size_t i = 0; i < MIN(options->replay.size_count, MAX_KEPT_SIZES); i++) {
        verdict->sizes[i] = options->replay.sizes[i];
    }
    if (verdict->run_count < verdict->expected_runs) {
        add_missing_run(checker);
    }
    hints_add_for_all(verdict, checker->samples, checker->sample_count, options->rubric.required);
    if (options->rubric.audience == AUDIENCE_STUDENT) {
        verdict_make_plain(verdict);
    }
    if (source_error(source) != 0) {
        free(checker->impossible);
        checker->impossible =
            memory_printf("%s: %s", source_failed_task(source), strerror(source_error(source)));
    }
    if (checker->impossible != NULL) {
        verdict_give_up(verdict, checker->impossible);
    }
    verdict_grade(verdict, &options->rubric);
    return *verdict;
}

Verdict checker_judge(Checker *checker, Source *source, const CheckOptions *options) {
    open_verdict(checker, options);
    judge_source(checker, source, &options->replay);
    return close_verdict(checker, source);
}

Verdict checker_judge_parts(Checker *checker, Source *source, const Span *parts,
                            const CheckOptions *options) {
    open_verdict(checker, options);
    uint64_t lines_before = 0;
    for (size_t i = 0; i < options->replay.size_count; i++) {
        ReplayOptions part = replay_options_for_run(&options->replay, i);
        part.read.lines_before = lines_before;
        source_open_memory(source, parts[i]);
        judge_source(checker, source, &part);
        lines_before += span_count(parts[i], '\n');
    }
    return close_verdict(checker, source);
}
