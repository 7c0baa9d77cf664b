/* The terminal player. */
#include <inttypes.h>

#include "hand_play.h"
#include "huger/base/clock.h"
#include "huger/base/memory.h"
#include "huger/render/narration.h"
#include "huger/render/pace.h"
#include "huger/render/run_store.h"
#include "huger/render/terminal/terminal.h"
#include "huger/replay/replay.h"

enum { FASTEST = 16, SLOWEST = -6, LONGEST_STEP_NUMBER = 20 };

static const char *const HELP[] = {"Keys",
                                   "",
                                   "Space        pause or play",
                                   "Left, Right  one move back or forward",
                                   "Home, End    the start or the end",
                                   "0 to 9       seek by tenths",
                                   "+, -         faster or slower",
                                   "g            go to a step",
                                   "f            go to the fault, or the first wasted move",
                                   "n, p         the next or previous run",
                                   "c            show or hide the recursive calls",
                                   "t            take over, and play by hand",
                                   "?            these keys",
                                   "q            quit",
                                   "",
                                   "Press any key to go back.",
                                   NULL};

typedef enum { MODE_WATCHING, MODE_HELP, MODE_ASKING, MODE_BY_HAND, MODE_QUIT } Mode;

typedef struct {
    RunStore store;
    int keys;
    Narration narration;
    Mode mode;
    size_t stored;
    uint64_t position; /* moves made */
    bool playing;
    bool shows_calls;
    int speed;          /* each step up halves the delay */
    int64_t arrived_ms; /* at this position */
    bool travelling;
    Buffer typed;
    Buffer notice; /* shown until the position changes */
    Buffer footer;
    Hand hand;
} Player;

static const StoredRun *current(const Player *player) {
    return &player->store.runs[player->stored];
}

static double delay_ms(const Player *player) {
    const double delay = MAX(player->store.show.stage->visuals->delay_ms, 1);
    return player->speed >= 0 ? delay / (1 << player->speed) : delay * (1 << -player->speed);
}

static void go_to(Player *player, uint64_t position) {
    position = MIN(position, current(player)->count);
    player->travelling = position == player->position + 1;
    player->position = position;
    player->arrived_ms = clock_ms();
    player->notice.size = 0;
}

static void write_footer(Player *player) {
    Buffer *footer = &player->footer;
    footer->size = 0;
    if (player->mode == MODE_ASKING) {
        buffer_printf(footer, "Go to step: %s_", buffer_string(&player->typed));
        return;
    }
    const double delay = delay_ms(player);
    buffer_text(footer, player->playing ? "Playing" : "Paused");
    buffer_printf(footer, delay >= 1 ? ", %.0f ms a move" : ", %.0f moves a second",
                  delay >= 1 ? delay : 1000 / delay);
    if (player->store.run_count > 1) {
        buffer_printf(footer, ", run %zu of %zu", player->stored + 1, player->store.run_count);
    }
    buffer_text(footer, "   Space pause   t your turn   ? keys   q quit");
}

static void set_scene(Player *player, double travel) {
    const Stage *stage = player->store.show.stage;
    const StoredRun *stored = current(player);
    const uint64_t step = stored->take.done + player->position;
    Scene *scene = &player->narration.scene;
    narration_begin(&player->narration, stage, &stored->take, player->shows_calls ? &stored->lineage : NULL);
    if (player->position > 0) {
        Move last = {0};
        scene->board = run_store_seek(&player->store, stored, player->position, &last);
        narration_step(&player->narration, &stored->take, step, &last);
    }
    scene->travel = travel;
    if (travel == 0 && player->notice.size > 0) {
        scene->message = buffer_string(&player->notice);
        scene->tone = TONE_NOTICE;
    } else if (travel == 0 && (player->position == stored->count ||
                               (stored->ending.failed && step == stored->ending.fault_step))) {
        narration_end(&player->narration, &stored->take, step, &stored->ending);
        scene->has_refused = scene->has_refused && player->position == stored->count;
    }
    write_footer(player);
    scene->footer = buffer_string(&player->footer);
    scene->progress = stored->count == 0 ? 1 : (double)player->position / (double)stored->count;
}

static void draw(Player *player, double travel) {
    const Stage *stage = player->store.show.stage;
    Buffer *out = &stage->sink->buffer;
    const Extent window = terminal_extent(stage->sink->fd);
    const Painter painter = {current(player)->take.names,
                             stage->visuals,
                             stage->depth,
                             {MAX(window.columns - 1, 1), window.rows},
                             .newline = "\x1b[K\n"};
    terminal_take_disturbance();
    if (player->mode == MODE_BY_HAND) {
        hand_narrate(&player->hand, &player->narration);
    } else {
        set_scene(player, travel);
    }
    buffer_text(out, "\x1b[H");
    if (player->mode == MODE_HELP) {
        painter_paint_text(&painter, HELP, out);
    } else {
        painter_paint(&painter, &player->narration.scene, out);
    }
    out->size--; /* a newline on the bottom row would scroll */
    buffer_text(out, "\x1b[J");
    sink_flush(stage->sink);
}

static bool has_wasted(Player *player, uint64_t position, uint64_t shortest) {
    Move last;
    const Board board = run_store_seek(&player->store, current(player), position, &last);
    return position > shortest ||
           solver_distance(player->store.show.stage->solver, &board, &current(player)->take.goal).value >
               shortest - position;
}

static void go_to_trouble(Player *player) {
    const RunStore *store = &player->store;
    for (size_t i = 0; i < store->run_count; i++) {
        const size_t next = (player->stored + i) % store->run_count;
        if (store->runs[next].ending.failed) {
            player->stored = next;
            break;
        }
    }
    const StoredRun *stored = current(player);
    const Count shortest =
        solver_distance(player->store.show.stage->solver, &stored->take.start, &stored->take.goal);
    const bool knows_waste = shortest.known && solver_knows_all(stored->take.start.game);
    if (stored->ending.failed) {
        go_to(player, stored->ending.fault_step - MIN(stored->take.done, stored->ending.fault_step));
    } else if (!knows_waste || !has_wasted(player, stored->count, shortest.value)) {
        player->notice.size = 0;
        buffer_text(&player->notice, !knows_waste ? "No fault." : "No fault, and no wasted move.");
    } else {
        uint64_t bad = stored->count;
        for (uint64_t good = 0; bad - good > 1;) {
            const uint64_t middle = good + (bad - good) / 2;
            *(has_wasted(player, middle, shortest.value) ? &bad : &good) = middle;
        }
        go_to(player, bad);
        buffer_printf(&player->notice, "The first wasted move: a shortest solution takes %" PRIu64 ".",
                      shortest.value);
    }
}

static void press_while_asking(Player *player, int key) {
    Buffer *typed = &player->typed;
    uint64_t step = UINT64_MAX;
    if (key >= '0' && key <= '9') {
        buffer_repeat(typed, (char[]){(char)key, '\0'}, typed->size < LONGEST_STEP_NUMBER);
    } else if (key == KEY_BACKSPACE || key == '\b') {
        typed->size -= typed->size > 0;
    } else {
        if ((key == '\n' || key == '\r') && typed->size > 0) {
            step = span_to_number(buffer_span(typed), &step) ? step : UINT64_MAX;
            go_to(player, step - MIN(current(player)->take.done, step));
        }
        player->mode = key == 'q' ? MODE_QUIT : MODE_WATCHING;
    }
}

static void change_run(Player *player, size_t stored) {
    if (stored < player->store.run_count) {
        player->stored = stored;
        go_to(player, 0);
    }
}

/* The keys that pause. False for any other. */
static bool press_to_seek(Player *player, int key) {
    const uint64_t count = current(player)->count;
    if (key == KEY_LEFT || key == KEY_RIGHT) {
        go_to(player, key == KEY_RIGHT ? player->position + 1 : player->position - (player->position > 0));
    } else if (key == KEY_HOME || key == KEY_END) {
        go_to(player, key == KEY_END ? count : 0);
    } else if (key == 'f') {
        go_to_trouble(player);
    } else if (key == 'g') {
        player->typed.size = 0;
        player->mode = MODE_ASKING;
    } else {
        return false;
    }
    return true;
}

/* A game that is over starts again. */
static void take_over(Player *player) {
    const StoredRun *stored = current(player);
    Move last;
    const Board board = player->position > 0 ? run_store_seek(&player->store, stored, player->position, &last)
                                             : stored->take.start;
    hand_begin(&player->hand, player->store.show.stage, &stored->take,
               goal_reached(&stored->take.goal, &board) ? &stored->take.start : &board);
    player->mode = MODE_BY_HAND;
    player->playing = player->travelling = false;
}

static void press(Player *player, int key) {
    const uint64_t count = current(player)->count;
    if (key == KEY_GONE || (key == 'q' && player->mode != MODE_ASKING)) {
        player->mode = MODE_QUIT;
    } else if (player->mode == MODE_ASKING) {
        press_while_asking(player, key);
    } else if (player->mode == MODE_BY_HAND) {
        player->mode = hand_press(&player->hand, key) ? MODE_BY_HAND : MODE_WATCHING;
    } else if (player->mode == MODE_HELP || key == '?') {
        player->mode = player->mode == MODE_HELP ? MODE_WATCHING : MODE_HELP;
        player->arrived_ms = clock_ms();
    } else if (press_to_seek(player, key)) {
        player->playing = false;
    } else if (key == ' ') {
        player->playing = !player->playing;
        go_to(player, player->position == count ? 0 : player->position);
    } else if (key >= '0' && key <= '9') {
        go_to(player, count / 10 * (uint64_t)(key - '0') + count % 10 * (uint64_t)(key - '0') / 10);
    } else if (key == '+' || key == '=' || key == '-' || key == '_') {
        player->speed = MIN(MAX(player->speed + (key == '+' || key == '=' ? 1 : -1), SLOWEST), FASTEST);
    } else if (key == 't') {
        take_over(player);
    } else if (key == 'c') {
        player->shows_calls = !player->shows_calls;
    } else if (key == 'n' || key == 'p') {
        change_run(player, key == 'n' ? player->stored + 1 : player->stored - 1);
    }
}

/* Draws what is due, and returns how long there is until something else is; negative for never. */
static int64_t tick(Player *player) {
    const double delay = delay_ms(player);
    const int64_t period = MAX((int64_t)delay, FRAME_MS);
    const bool running = player->playing && player->mode == MODE_WATCHING;
    if (running && clock_ms() - player->arrived_ms >= period) {
        go_to(player, player->position + MAX((uint64_t)((double)period / delay + 0.5), 1));
    }
    player->playing = player->playing && player->position < current(player)->count;
    const int64_t gone = clock_ms() - player->arrived_ms;
    const int64_t travel =
        player->travelling ? travel_ms(player->store.show.stage->visuals, (int64_t)delay) : 0;
    player->travelling = gone + FRAME_MS < travel;
    draw(player, player->travelling ? (double)(gone + FRAME_MS) / (double)travel : 0);
    return player->travelling ? FRAME_MS : running && player->playing ? MAX(period - gone, 0) : -1;
}

static void begin(Show *show, const ShownPart *take) {
    run_store_begin(show, take);
    if (((RunStore *)show)->run_count > MAX_RUNS) {
        show->failure = memory_printf("the player holds %d runs at most; choose one with --run", MAX_RUNS);
    }
}

static void moves(Show *show, const Move *made, size_t count) {
    run_store_moves(show, made, count);
    if (show->failure == NULL && move_spool_length(&((RunStore *)show)->spool) > MAX_PLAYER_MOVES) {
        show->failure =
            memory_printf("the player holds %d moves at most; choose some with --steps", MAX_PLAYER_MOVES);
    }
}

static void finish(Show *show) {
    Player *player = (Player *)show;
    if (show->failure == NULL && player->store.run_count > 0) {
        terminal_hold(show->stage->sink->fd, player->keys);
        player->playing = true;
        player->arrived_ms = clock_ms();
        while (player->mode != MODE_QUIT && show->stage->sink->error == 0) {
            const int key = terminal_wait(tick(player));
            if (key != KEY_NONE) {
                press(player, key);
            }
        }
        terminal_release();
        show->failure = move_spool_failure(&player->store.spool);
    }
    run_store_free(&player->store);
    narration_free(&player->narration);
    buffer_free(&player->typed);
    buffer_free(&player->notice);
    buffer_free(&player->footer);
    hand_free(&player->hand);
}

Show *show_player(const Stage *stage, int keys) {
    Player *player = memory_zeroed(1, sizeof *player);
    player->store.show = (Show){begin, moves, run_store_end, finish, .stage = stage, .follows_calls = true};
    player->shows_calls = stage->calls;
    player->keys = keys;
    return &player->store.show;
}
