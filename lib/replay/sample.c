#include "huger/replay/sample.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "state_phrases.h"
#include "template_fit.h"

#include <stdlib.h>

enum { MOST_LEADING_LINES = 12, OPENING_STEPS = 16, LEAST_STEPS = 3, QUOTED_BYTES = 100 };

typedef struct {
    Move move;
    size_t at; /* in the text: where it is told, or where the state that implies it ends */
} ToldMove;

typedef struct {
    Board start;
    size_t first; /* of the moves */
    size_t count;
} ToldRun;

typedef struct {
    Replay *replay;
    Learned *learned;
    Buffer text;
    ToldMove *moves;
    size_t move_count;
    ToldRun *runs;
    size_t run_count;
    Fault *fault;
} Sample;

static void on_begin(void *context, Run *run) {
    Sample *sample = context;
    sample->runs = memory_grow(sample->runs, sample->run_count, sizeof *sample->runs);
    sample->runs[sample->run_count++] = (ToldRun){run->start, sample->move_count, 0};
}

static bool on_moves(void *context, Run *run, const Batch *batch) {
    Sample *sample = context;
    for (size_t i = 0; i < batch->count; i++) {
        sample->moves = memory_grow(sample->moves, sample->move_count, sizeof *sample->moves);
        sample->moves[sample->move_count++] = (ToldMove){batch->moves[i], sample->text.size};
    }
    sample->runs[sample->run_count - 1].count = (size_t)run->moves;
    return true;
}

static void on_text(void *context, Span text, uint64_t line, EventKind kind) {
    (void)line, (void)kind;
    Sample *sample = context;
    buffer_add(&sample->text, text);
    if (sample->text.size > MAX_SAMPLE_BYTES) {
        replay_abandon(sample->replay);
    }
}

/* States need not have been understood, since writing them is the better check. */
static void on_finish(void *context, Run *run) {
    Sample *sample = context;
    Fault *fault =
        fault_earliest(run->faults, (USUAL_ASPECTS & ~faults_in_doubt(run->faults)) | 1U << ASPECT_RULES);
    if (fault != NULL && sample->fault == NULL) {
        sample->fault = fault;
        run->faults[fault_aspect(fault->code)] = NULL;
    }
    sample->learned->names = run->reading->names;
    sample->learned->start = run->start;
    sample->learned->end = run->board;
}

static size_t step_start(const Sample *sample, size_t move, size_t leading) {
    return span_without_lines(span_head(buffer_span(&sample->text), sample->moves[move].at), leading).size;
}

/* The first steps, and those at which a number gets longer or a disk first moves. */
static size_t pick_steps(const Sample *sample, size_t leading, Specimen *specimens) {
    size_t count = 0;
    for (const ToldRun *run = sample->runs + sample->run_count; run-- > sample->runs;) {
        Board board = run->start;
        for (size_t step = 1, tens = 10;
             step <= run->count && count<MAX_SPECIMENS; step++, tens *= step> tens ? 10 : 1) {
            const size_t index = run->first + step - 1;
            const bool is_last = step == run->count;
            board_play(&board, &sample->moves[index].move, 1);
            if (step <= OPENING_STEPS || (step & (step - 1)) == 0 || step == tens || is_last) {
                const Span text = span_head(buffer_span(&sample->text),
                                            is_last ? SIZE_MAX : step_start(sample, index + 1, leading));
                specimens[count++] = (Specimen){
                    span_head(span_after(text, step_start(sample, index, leading)), MAX_STEP_BYTES),
                    is_last,
                    board,
                    sample->moves[index].move,
                    step,
                    run->count};
            }
        }
    }
    return count;
}

static void write_all(const Sample *sample, const Template *template, Buffer *out) {
    out->size = 0;
    for (const ToldRun *run = sample->runs; run < sample->runs + sample->run_count; run++) {
        Board board = run->start;
        Telling telling = {template, &sample->learned->names, 0, &board, board.game, .moves = run->count};
        template_write(&telling, PHRASE_START, out, NULL);
        while (telling.step < run->count && out->size <= sample->text.size) {
            telling.move = sample->moves[run->first + telling.step++].move;
            board_play(&board, &telling.move, 1);
            template_write(&telling, PHRASE_MOVE, out, NULL);
        }
        template_write(&telling, PHRASE_END, out, NULL);
    }
}

/* Returns how many of the sample's bytes the template explains, and one more where that is all that it
 * writes. */
static size_t fit_ends(const Sample *sample, size_t leading, Field preferred, Template *template) {
    const Learned *learned = sample->learned;
    const Span text = buffer_span(&sample->text);
    const ToldRun *last = &sample->runs[sample->run_count - 1];
    const Specimen start = {span_head(text, step_start(sample, 0, leading)), .board = sample->runs->start,
                            .moves = sample->runs->count};
    Buffer written = {0};
    state_phrase_set(template, PHRASE_END, span_of(""), "", span_of(""));
    template_fit(template, PHRASE_START, &learned->names, &start, 1, preferred);
    const Telling telling = {template,      &learned->names,   0,
                             &learned->end, learned->end.game, sample->moves[sample->move_count - 1].move,
                             last->count,   last->count};
    template_write(&telling, PHRASE_MOVE, &written, NULL);
    const Specimen end = {
        span_after(text, step_start(sample, sample->move_count - 1, leading) + written.size),
        .board = learned->end, .step = last->count, .moves = last->count};
    template_fit(template, PHRASE_END, &learned->names, &end, 1, FIELD_MOVES);
    write_all(sample, template, &written);
    const size_t explained =
        span_common_prefix(text, buffer_span(&written)) + span_equal(text, buffer_span(&written));
    buffer_free(&written);
    return explained;
}

/* A step may start some lines above its move. Where no template fits all the steps, that of the first few
 * shows which line is amiss. */
static size_t fit_all(const Sample *sample) {
    Specimen *specimens = memory_zeroed(MAX_SPECIMENS, sizeof *specimens);
    Template *template = memory_resize(NULL, sizeof *template);
    size_t best = 0;
    for (size_t most = MAX_SPECIMENS; most >= LEAST_STEPS && best <= sample->text.size;
         most = most > OPENING_STEPS ? OPENING_STEPS : most - 1) {
        for (size_t way = 0; way <= 2 * MOST_LEADING_LINES + 1 && best <= sample->text.size; way++) {
            *template = ASSIGNED_TEMPLATE;
            const size_t count = pick_steps(sample, way / 2, specimens);
            if ((most == MAX_SPECIMENS || most < count) &&
                template_fit(template, PHRASE_MOVE, &sample->learned->names, specimens, MIN(count, most),
                             FIELD_MOVES)) {
                const size_t explained =
                    fit_ends(sample, way / 2, way % 2 == 0 ? FIELD_N : FIELD_MOVES, template);
                sample->learned->template = explained > best ? *template : sample->learned->template;
                best = MAX(best, explained);
            }
        }
    }
    free(template);
    free(specimens);
    return best > 0 ? best : sample->moves->at;
}

static void explain(Sample *sample, uint64_t *line, Buffer *why) {
    Span text = buffer_span(&sample->text);
    *line = sample->fault != NULL ? sample->fault->line : 1;
    if (text.size > MAX_SAMPLE_BYTES) {
        buffer_printf(why, "a sample may be %d MiB long at most", MAX_SAMPLE_BYTES >> 20);
    } else if (sample->fault != NULL) {
        buffer_printf(why, "%s: %s",
                      sample->fault->is_doubt ? "the moves could not be read (try --pattern)"
                                              : "a sample must be right",
                      sample->fault->message);
    } else if (sample->runs[sample->run_count - 1].count < LEAST_STEPS) {
        buffer_text(why, "too few moves to learn from; end the sample with a game of size 3 or more");
    } else {
        size_t explained = fit_all(sample);
        /* An editor may have taken off the last newline. */
        if (explained <= text.size && span_end(text)[-1] != '\n') {
            buffer_char(&sample->text, '\n');
            text = buffer_span(&sample->text);
            explained = fit_all(sample);
        }
        if (explained <= text.size) {
            const char *newline = memrchr(text.data, '\n', explained);
            Span rest = span_between(newline == NULL ? text.data : newline + 1, span_end(text));
            *line += span_count(span_head(text, explained), '\n');
            buffer_text(why, "no template that writes the other lines writes this one: ");
            unicode_add_visible(why, span_head(span_cut(&rest, '\n'), QUOTED_BYTES));
        }
    }
}

bool sample_learn(Source *source, const ReplayOptions *options, Learned *learned, uint64_t *line,
                  Buffer *why) {
    Solver *solver = solver_new();
    Sample sample = {replay_new(solver), .learned = learned};
    ReplayOptions plain = *options;
    plain.read.template = &ASSIGNED_TEMPLATE;
    plain.read.general_only = true;
    plain.shows = 0;
    plain.goal.kind = plain.goal.kind == END_UNSET ? END_ANY : plain.goal.kind;
    replay_input(sample.replay, source, &plain,
                 (Listener){&sample, on_begin, on_moves, on_text, NULL, on_finish});
    const size_t before = why->size;
    explain(&sample, line, why);
    fault_free(sample.fault);
    free(sample.moves);
    free(sample.runs);
    buffer_free(&sample.text);
    replay_free(sample.replay);
    solver_free(solver);
    return why->size == before;
}
