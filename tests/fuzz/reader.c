/* Any bytes as a transcript, checked and drawn. The length picks the options. */
#include <fcntl.h>

#include "checking.h"
#include "huger/render/selection.h"

static void ignore(void *context, Trouble trouble, const Fault *fault, const char *text) {
    (void)context, (void)trouble, (void)fault, (void)text;
}

static void render(Span text, const ReplayOptions *options) {
    static Show *(*const SHOWS[])(const Stage *) = {show_text, show_trace, show_ansi, show_svg, show_cast};
    static Solver *solver;
    static Replay *replay;
    static Source *source;
    static Visuals visuals;
    static Sink sink;
    if (solver == NULL) {
        solver = solver_new();
        replay = replay_new(solver);
        source = source_new((SourceHooks){0});
        visuals_default(&visuals);
        sink.fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    }
    const Stage stage = {&sink, options->read.names, &visuals, &ASSIGNED_TEMPLATE, .solver = solver};
    const Selection excerpts[] = {{0}, {.first = count_of(2), .last = count_of(4)}, {.still = true}};
    Show *show = SHOWS[text.size % LENGTH_OF(SHOWS)](&stage);
    source_open_memory(source, text);
    selection_show(replay, source, options, excerpts[text.size % LENGTH_OF(excerpts)], show,
                   (Complaints){NULL, ignore});
    free(show_close(show));
    require(sink_flush(&sink));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t SIZES[] = {2, 3};
    const Span text = {(const char *)data, size};
    ReplayOptions options = usual_options();
    if (size % 4 >= 2) {
        options.read.puzzle = size % 4 == 2 ? PUZZLE_HUGER : PUZZLE_HANOI;
        options.read.puzzle_fixed = true;
        options.read.pegs = MIN_PEGS;
        options.sizes = SIZES + size / 4 % 2;
        options.size_count = LENGTH_OF(SIZES) - size / 4 % 2;
    }
    check_both_ways(text, options);
    render(text, &options);
    return 0;
}
