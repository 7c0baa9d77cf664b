/* ANSI frames, three ways: one after another, redrawn in place, or with times as an asciicast. */
#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/clock.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/render/narration.h"
#include "huger/render/pace.h"
#include "huger/render/terminal/terminal.h"

enum {
    CAST_COLUMNS = 80,
    CAST_ROWS = 24,
    MOST_CAST_COLUMNS = 200,
    MOST_CAST_ROWS = 74,
    CAST_PAUSE_MS = 1500,
    MOST_HELD_BYTES = 8 << 20
};

typedef struct FrameShow FrameShow;

struct FrameShow {
    Show show;
    void (*present)(FrameShow *frames);
    Painter painter;
    Narration narration;
    ShownPart take;
    uint64_t step;
    uint64_t frames;
    bool holding;       /* the terminal */
    size_t drawn_lines; /* of the frame to draw over */
    uint64_t time_ms;   /* in the cast */
    Buffer text;
    Extent window; /* of the cast, which must do for all its runs */
    Buffer events; /* held until that is known, or there are too many */
    bool has_header;
};

static void present_in_turn(FrameShow *frames) {
    Sink *sink = frames->show.stage->sink;
    buffer_text(&sink->buffer, frames->frames++ > 0 ? "\n" : "");
    painter_paint(&frames->painter, &frames->narration.scene, &sink->buffer);
    sink_spill(sink);
}

/* One write that paints over the last frame: clearing first is what flickers. */
static void redraw(FrameShow *frames) {
    Sink *sink = frames->show.stage->sink;
    const Disturbance disturbance = terminal_take_disturbance();
    const Extent window = terminal_extent(sink->fd);
    frames->painter.room = (Extent){MAX(window.columns - 1, 1), MAX(window.rows - 1, 1)};
    if (disturbance == DISTURBED_BY_RESIZE) {
        buffer_text(&sink->buffer, "\x1b[H");
    } else if (disturbance == DISTURBED_NOT && frames->drawn_lines > 0) {
        buffer_printf(&sink->buffer, "\r\x1b[%zuA", frames->drawn_lines);
    }
    frames->drawn_lines = painter_paint(&frames->painter, &frames->narration.scene, &sink->buffer);
    buffer_text(&sink->buffer, "\x1b[J");
    sink_flush(sink);
}

static void wait_until(int64_t deadline) {
    for (int64_t now; (now = clock_ms()) < deadline;) {
        terminal_wait(deadline - now);
    }
}

static void present_in_place(FrameShow *frames) {
    const Visuals *visuals = frames->show.stage->visuals;
    Scene *scene = &frames->narration.scene;
    const int64_t started = clock_ms();
    const int64_t travel =
        scene->has_last && scene->message == NULL ? travel_ms(visuals, visuals->delay_ms) : 0;
    for (int64_t gone; (gone = clock_ms() - started + FRAME_MS) < travel;) {
        scene->travel = (double)gone / (double)travel;
        redraw(frames);
        wait_until(started + gone);
    }
    scene->travel = 0;
    redraw(frames);
    if (scene->message == NULL) {
        wait_until(started + visuals->delay_ms);
    }
}

static void release_events(FrameShow *frames) {
    Sink *sink = frames->show.stage->sink;
    if (!frames->has_header) {
        buffer_printf(&sink->buffer, "{\"version\":2,\"width\":%zu,\"height\":%zu}\n", frames->window.columns,
                      frames->window.rows);
    }
    frames->has_header = true;
    buffer_add(&sink->buffer, buffer_span(&frames->events));
    frames->events.size = 0;
    sink_spill(sink);
}

static void add_event(FrameShow *frames, char kind, Span text) {
    buffer_printf(&frames->events, "[%" PRIu64 ".%03" PRIu64 ",\"%c\",", frames->time_ms / 1000,
                  frames->time_ms % 1000, kind);
    json_add_string(&frames->events, text);
    buffer_text(&frames->events, "]\n");
}

static void widen_window(FrameShow *frames) {
    const Extent needed = painter_measure(&frames->painter, &frames->narration.scene);
    const Extent before = frames->window;
    Extent *window = &frames->window;
    window->columns = MIN(MAX(needed.columns + 1, MAX(window->columns, CAST_COLUMNS)), MOST_CAST_COLUMNS);
    window->rows = MIN(MAX(needed.rows + 1, MAX(window->rows, CAST_ROWS)), MOST_CAST_ROWS);
    frames->painter.room = (Extent){window->columns - 1, window->rows - 1};
    if (frames->has_header && (window->columns > before.columns || window->rows > before.rows)) {
        char *size = memory_printf("%zux%zu", window->columns, window->rows);
        add_event(frames, 'r', span_of(size));
        free(size);
    }
}

static void present_in_cast(FrameShow *frames) {
    const Stage *stage = frames->show.stage;
    const bool last = frames->narration.scene.message != NULL;
    frames->text.size = 0;
    widen_window(frames);
    buffer_text(&frames->text, "\x1b[?25l\x1b[H");
    painter_paint(&frames->painter, &frames->narration.scene, &frames->text);
    buffer_text(&frames->text, last ? "\x1b[J\x1b[?25h" : "\x1b[J");
    add_event(frames, 'o', buffer_span(&frames->text));
    frames->time_ms += stage->visuals->delay_ms + (last ? CAST_PAUSE_MS : 0);
    if (frames->has_header || frames->events.size > MOST_HELD_BYTES) {
        release_events(frames);
    }
}

static void let_go(FrameShow *frames) {
    if (frames->holding) {
        terminal_release();
    }
    frames->holding = false;
}

static void begin(Show *show, const ShownPart *take) {
    FrameShow *frames = (FrameShow *)show;
    frames->take = *take;
    frames->painter.names = take->names;
    frames->step = take->done;
    narration_begin(&frames->narration, show->stage, take, show->stage->calls ? &show->lineage : NULL);
    if (frames->present == present_in_place) {
        buffer_text(&show->stage->sink->buffer, frames->drawn_lines > 0 ? "\n" : "");
        frames->drawn_lines = 0;
        frames->holding = true;
        terminal_hold(show->stage->sink->fd, -1);
    }
    if (!take->still) {
        frames->present(frames);
    }
}

static void show_moves(Show *show, const Move *moves, size_t count) {
    FrameShow *frames = (FrameShow *)show;
    for (size_t i = 0; i < count && show->stage->sink->error == 0; i++) {
        board_play(&frames->narration.scene.board, &moves[i], 1);
        narration_step(&frames->narration, &frames->take, ++frames->step, &moves[i]);
        frames->present(frames);
    }
}

static void end(Show *show, const Ending *ending) {
    FrameShow *frames = (FrameShow *)show;
    narration_end(&frames->narration, &frames->take, frames->step, ending);
    frames->present(frames);
    let_go(frames);
}

static void finish(Show *show) {
    FrameShow *frames = (FrameShow *)show;
    let_go(frames);
    narration_free(&frames->narration);
    if (frames->events.size > 0) {
        release_events(frames);
    }
    buffer_free(&frames->events);
    buffer_free(&frames->text);
}

static Show *show_frames(const Stage *stage, void (*present)(FrameShow *), const char *newline) {
    FrameShow *frames = memory_zeroed(1, sizeof *frames);
    frames->show = (Show){begin, show_moves, end, finish, .stage = stage, .follows_calls = stage->calls};
    frames->present = present;
    frames->painter = (Painter){stage->names, stage->visuals, stage->depth, .newline = newline};
    return &frames->show;
}

Show *show_ansi(const Stage *stage) {
    return stage->live ? show_frames(stage, present_in_place, "\x1b[K\n")
                       : show_frames(stage, present_in_turn, "\n");
}

Show *show_cast(const Stage *stage) {
    return show_frames(stage, present_in_cast, "\x1b[K\r\n");
}
