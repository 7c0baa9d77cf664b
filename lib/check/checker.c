#include "huger/check/checker.h"

#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/memory.h"
#include "huger/check/aspects/divergence.h"
#include "huger/check/aspects/format_judge.h"
#include "huger/check/aspects/waste.h"
#include "huger/check/hints/doubts.h"
#include "huger/check/hints/hints.h"
#include "huger/read/reading_options.h"
#include "huger/text/position.h"

enum { MOST_RECORDED_RUNS = 40, MOST_SAMPLED_MOVES = 16 * 1024 };

struct Checker {
    Solver *solver;
    Replay *replay;
    Divergence divergence;
    Waste waste;
    FormatJudge format;
    const CheckOptions *options;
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

static void on_begin(void *context, Run *run) {
    Checker *checker = context;
    checker->run = run;
    if (checker->options->records && run->sized && (run->number <= MOST_RECORDED_RUNS)) {
        checker->recording =
            memory_copy(&(RunRecording){run->start, run->goal, .done = 0}, sizeof(RunRecording));
    }
    divergence_begin(&checker->divergence, checker->solver, run);
    waste_begin(&checker->waste, checker->solver, run);
    format_judge_begin(&checker->format, run);
    const Aspects required = run->sized ? checker->options->rubric.required : 0;
    const bool lacks_algorithm = aspects_have(required, ASPECT_ALGORITHM) && !checker->divergence.known;
    if (checker->impossible == NULL &&
        (lacks_algorithm || (aspects_have(required, ASPECT_OPTIMAL) && !checker->waste.shortest.known))) {
        const char *obstacle = solver_obstacle(lacks_algorithm ? ALGORITHM_RECURSIVE : ALGORITHM_OPTIMAL,
                                               &run->start, &run->goal);
        checker->impossible =
            memory_printf("`%s` cannot be required here: %s", lacks_algorithm ? "algorithm" : "optimal",
                          obstacle != NULL ? obstacle : "this is no slice of the recursion");
    }
}

static bool on_moves(void *context, Run *run, const Batch *batch) {
    Checker *checker = context;
    if (checker->recording != NULL) {
        recording_add_moves(checker->recording, batch, has_fault(checker));
        recording_add_text(&checker->verdict.printed, span_head(batch->text, batch->exact ? SIZE_MAX : 0),
                           batch->line, checker->has_failed || has_fault(checker));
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
        recording_add_text(&checker->verdict.printed, text, line, checker->has_failed || has_fault(checker));
    }
    format_judge_text(&checker->format, text, line, kind);
}

static void on_close(void *context, Run *run) {
    Checker *checker = context;
    divergence_end(&checker->divergence, run);
    waste_end(&checker->waste, run);
    format_judge_close(&checker->format);
}

static Outcome outcome_of(const Checker *checker, const Run *run, Aspect aspect) {
    if (run->faults[aspect] != NULL) {
        return fault_is_doubt(run->faults[aspect]) ? OUTCOME_UNKNOWN : OUTCOME_FAIL;
    }
    if (aspect == ASPECT_RUNS) {
        const bool no_trace_of_it = run->faults[ASPECT_RULES] != NULL && run->written.count == 0 &&
                                    !run->claims.has_start && !run->claims.bannered;
        return no_trace_of_it ? OUTCOME_UNKNOWN : OUTCOME_PASS;
    }
    /* A run that stops short has not followed anything to the end, unless it is meant to be a part. */
    const bool to_the_end =
        run_is_solved(run) ||
        (!aspects_have(checker->options->rubric.required, ASPECT_GOAL) &&
         (aspect == ASPECT_OPTIMAL ? solver_knows_all(run->start.game) : run->start.game.pegs == MIN_PEGS));
    const bool known = aspect == ASPECT_ALGORITHM ? checker->divergence.known && to_the_end
                       : aspect == ASPECT_OPTIMAL ? checker->waste.shortest.known && to_the_end
                                                  : true;
    return known && !run->stopped ? OUTCOME_PASS : OUTCOME_UNKNOWN;
}

/* The share of the disks, from the largest up, that stand where a goal has them. */
static double share_in_place(const Run *run) {
    Board goals[MAX_GOAL_POSITIONS];
    const Game game = run->board.game;
    uint32_t most = 0;
    for (size_t i = goal_positions(&run->goal, goals); i-- > 0;) {
        Disk disk = game_largest_disk(game);
        while (game_has_disk(game, disk) &&
               board_peg_of(&run->board, disk) == board_peg_of(&goals[i], disk)) {
            disk++;
        }
        most = MAX(most, (uint32_t)(disk - game_largest_disk(game)));
    }
    return (double)most / game_disk_count(game);
}

static double progress_of(const Checker *checker, const Run *run, const RunVerdict *judged) {
    if (judged->solved) {
        return 1;
    }
    const Count shortest = judged->optimal_moves;
    const double nearness = !shortest.known || !judged->remaining.known ? share_in_place(run)
                            : shortest.value == 0
                                ? 0
                                : 1 - (double)judged->remaining.value / (double)shortest.value;
    /* A rule broken at the goal must not look like a solution. */
    return MIN(MAX(nearness, divergence_share(&checker->divergence)), BEST_UNSOLVED_PROGRESS);
}

static Evidence evidence_for(const Checker *checker, const Fault *fault, const Run *run) {
    return (Evidence){fault,
                      run,
                      &checker->options->replay,
                      reader_tally(replay_reader(checker->replay)),
                      checker->solver,

                      run != NULL && run->number > 1 ? &checker->previous_final : NULL};
}

/* At the wrong size, or past the sizes, the other faults have no cause of their own. */
static void add_hints(Checker *checker, Run *run, const RunVerdict *judged) {
    const Aspects binding = verdict_binding(judged, checker->options->rubric.required);
    const Fault *first = fault_earliest(run->faults, binding);
    Aspects left = binding & ~(1U << ASPECT_FORMAT);
    for (Fault *fault; (fault = fault_earliest(run->faults, left)) != NULL;
         left &= ~(1U << fault_aspect(fault->code))) {
        const Evidence evidence = evidence_for(checker, fault, run);
        if (fault_is_doubt(fault)) {
            doubt_advise(fault, run);
        } else if (fault == first || fault_aspect(first->code) != ASPECT_RUNS) {
            hints_add(fault, &evidence);
        }
    }
}

static bool sample_run(Checker *checker, const Run *run) {
    const Lineage lineage = divergence_lineage(&checker->divergence, run);
    const Game game = run->start.game;
    const Fault *rules = run->faults[ASPECT_RULES];
    if (!lineage.known || game.pegs != MIN_PEGS || game.barred != 0 || run->first_step > 0 ||
        run->faults[ASPECT_RUNS] != NULL || run_is_lost(run) ||
        (rules != NULL && !rules->has_move && (rules->code != FAULT_NO_MOVES || game.size > 1)) ||
        checker->sample_count == MAX_SAMPLED_RUNS || run->written.count > MOST_SAMPLED_MOVES ||
        goal_reached(&lineage.goal, &lineage.start)) {
        return false;
    }
    Board end = lineage.start;
    plan_apply(&checker->divergence.plan, checker->divergence.plan.root, &end);
    SampledRun *sample = &checker->samples[checker->sample_count++];
    sample->game = game;
    sample->from = board_tower_peg(&lineage.start);
    sample->to = board_peg_of(&end, game_largest_disk(game));
    sample->count = run->written.count;
    const Fault *wrong = fault_earliest(run->faults, 1U << ASPECT_RULES | 1U << ASPECT_ALGORITHM);
    sample->wrong_step = wrong != NULL && wrong->has_move ? wrong->step : 0;
    sample->wrong_move = wrong != NULL ? wrong->move : (Move){0};
    memcpy(sample->moves, run->written.moves, sizeof sample->moves);
    return true;
}

/* Runs may be read with different names, and those of the first board at fault matter most. */
static void keep_names(Checker *checker, const Run *run, const RunVerdict *judged) {
    Verdict *verdict = &checker->verdict;
    const Fault *first =
        fault_earliest(run->faults, verdict_binding(judged, checker->options->rubric.required));
    const bool has_board = first != NULL && first->has_board;
    if ((verdict->names == NULL &&
         (judged->recording != NULL || fault_earliest(run->faults, ALL_ASPECTS) != NULL)) ||
        (has_board && !checker->has_board_at_fault)) {
        checker->has_board_at_fault = has_board;
        free(verdict->names);
        verdict->names = memory_copy(&run->reading->naming.names, sizeof run->reading->naming.names);
        names_make_printable(verdict->names);
    }
}

static void on_finish(void *context, Run *run) {
    Checker *checker = context;
    Verdict *verdict = &checker->verdict;
    format_judge_finish(&checker->format);
    const bool three_pegs = run->start.game.pegs == MIN_PEGS;
    const Fault *wasted = run->faults[ASPECT_OPTIMAL];
    const Fault *divergent = run->faults[ASPECT_ALGORITHM];
    RunVerdict judged = {
        run->start.game,     run->sized,
        run->extra,          run_is_solved(run),
        run->stopped,        run->claims.bannered,
        run->claims.headed,  .follows_algorithm = checker->divergence.known && divergent == NULL,
        .moves = run->moves, .first_step = run->first_step};
    if (run->sized) {
        judged.start = position_text(&run->start);
        judged.final = position_text(&run->board);
        judged.goal = run->goal.any ? memory_printf("any") : position_text(&run->goal.position);
        judged.optimal_moves = checker->waste.shortest;
        judged.remaining = solver_distance(checker->solver, &run->board, &run->goal);
        judged.progress = progress_of(checker, run, &judged);
        judged.first_wasted_step =
            (Count){wasted != NULL && wasted->has_move, wasted != NULL ? wasted->step : 0};
        judged.first_divergent_step =
            (Count){three_pegs && divergent != NULL, divergent != NULL ? divergent->step : 0};
    }
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        judged.outcomes[aspect] = outcome_of(checker, run, aspect);
        judged.faults[aspect] = run->faults[aspect];
        if (run->faults[aspect] != NULL) {
            run->faults[aspect]->run = verdict->run_count + 1;
        }
    }
    add_hints(checker, run, &judged);
    judged.is_sampled = sample_run(checker, run);
    judged.recording = checker->recording;
    if (judged.recording != NULL) {
        judged.recording->lineage = divergence_lineage(&checker->divergence, run);
    }
    checker->has_failed |= has_fault(checker);
    checker->recording = NULL;
    checker->run = NULL;
    keep_names(checker, run, &judged);
    memset(run->faults, 0, sizeof run->faults);
    memcpy(judged.assumed, run->assumed, sizeof judged.assumed);
    judged.assumed_count = run->assumed_count;
    run->assumed_count = 0;
    checker->previous_final = run->board;
    verdict->runs = memory_grow(verdict->runs, verdict->run_count, sizeof judged);
    verdict->runs[verdict->run_count++] = judged;
}

static void open_verdict(Checker *checker, const CheckOptions *options) {
    Verdict *verdict = &checker->verdict;
    *verdict = (Verdict){0};
    checker->options = options;
    checker->impossible = NULL;
    checker->has_failed = checker->has_board_at_fault = false;
    checker->sample_count = 0;
    format_judge_open(&checker->format, &options->replay.read,
                      aspects_have(options->rubric.required, ASPECT_FORMAT) ? verdict : NULL);
}

static void judge_source(Checker *checker, Source *source, const ReplayOptions *options) {
    Verdict *verdict = &checker->verdict;
    ReplayOptions judging = *options;
    judging.reply.is_judged = true;
    replay_input(checker->replay, source, &judging,
                 (Listener){checker, on_begin, on_moves, on_text, on_close, on_finish});
    const Reader *reader = replay_reader(checker->replay);
    Buffer reading = {0};
    free(verdict->reading);
    reading_describe(&reading, reader_reading(reader));
    verdict->reading = buffer_take(&reading);
    verdict->learned = reader_reading(reader)->wording.form > FORM_TRACE &&
                       reader_reading(reader)->wording.source != WORDING_ASSIGNED;
    verdict->skipped_lines += reader_tally(reader)->skipped_lines;
}

static Verdict close_verdict(Checker *checker, const Source *source) {
    Verdict *verdict = &checker->verdict;
    const CheckOptions *options = checker->options;
    verdict->expected_runs = options->replay.size_count > 0 ? options->replay.size_count : verdict->run_count;
    for (size_t i = 0; i < MIN(options->replay.size_count, MAX_KEPT_SIZES); i++) {
        verdict->sizes[i] = options->replay.sizes[i];
    }
    if (verdict->run_count < verdict->expected_runs) {
        verdict->missing = replay_missing_run(checker->replay);
        /* A run that broke off explains the missing ones, and has its own hint. */
        const RunVerdict *last = &verdict->runs[verdict->run_count - 1];
        const Fault *ending = last->faults[ASPECT_GOAL];
        if (!fault_is_doubt(verdict->missing) && !last->stopped &&
            (ending == NULL || ending->code != FAULT_UNFINISHED)) {
            const Evidence evidence = evidence_for(checker, verdict->missing, NULL);
            hints_add(verdict->missing, &evidence);
        }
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
    ReplayOptions part = options->replay;
    part.size_count = 1;
    for (size_t i = 0; i < options->replay.size_count; i++, part.sizes++) {
        source_open_memory(source, parts[i]);
        judge_source(checker, source, &part);
        part.read.lines_before += span_count(parts[i], '\n');
    }
    return close_verdict(checker, source);
}
