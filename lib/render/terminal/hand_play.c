#include "hand_play.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/render/peg_keys.h"
#include "huger/render/terminal/terminal.h"
#include "huger/solve/cursor.h"
#include "huger/text/trace.h"
#include "huger/text/transcript.h"

enum { ANYONE_MAY_WRITE = 0666 }; /* less the umask */

static size_t move_count(const Hand *hand) {
    return hand->moves.size / sizeof(Move);
}

static const Move *last_move(const Hand *hand) {
    return move_count(hand) > 0 ? (const Move *)hand->moves.data + move_count(hand) - 1 : NULL;
}

static const char *peg_name(const Hand *hand, size_t peg) {
    return hand->take.names->pegs[peg].text;
}

static const char *top_name(const Hand *hand, size_t peg) {
    return hand->take.names->disks[hand->board.game.puzzle][board_top(&hand->board, peg)].text;
}

void hand_begin(Hand *hand, const Stage *stage, const ShownPart *take, const Board *board) {
    hand_free(hand);
    *hand = (Hand){stage,
                   {*board, take->goal, .names = take->names},
                   solver_distance(stage->solver, board, &take->goal),
                   *board,
                   .held = PEG_NONE};
    const PegKeys pegs = peg_keys_of(take->names, board->game.pegs);
    buffer_printf(&hand->footer, "[%s] from, then to   u undo   h hint   s save   t watch   q quit",
                  pegs.keys);
}

static void explain_rule(Hand *hand, Rule rule, Move move) {
    if (rule == RULE_EMPTY_PEG) {
        buffer_printf(&hand->message, "Peg %s is empty, so no disk can leave it.", peg_name(hand, move.from));
    } else if (rule == RULE_FORBIDDEN) {
        buffer_printf(&hand->message, "No disk may go straight from peg %s to peg %s.",
                      peg_name(hand, move.from), peg_name(hand, move.to));
    } else {
        buffer_printf(&hand->message, "Disk %s cannot go on the smaller disk %s.", top_name(hand, move.from),
                      top_name(hand, move.to));
    }
    hand->tone = TONE_ERROR;
    hand->has_refused = true;
    hand->refused = move;
}

/* The first peg chosen gives the disk, and the second takes it. */
static void choose(Hand *hand, uint8_t peg, uint8_t held) {
    if (held == PEG_NONE && hand->board.height[peg] == 0) {
        explain_rule(hand, RULE_EMPTY_PEG, (Move){.from = peg, .to = peg});
    } else if (held == PEG_NONE) {
        hand->held = peg;
        buffer_printf(&hand->message, "Disk %s from peg %s to which peg?", top_name(hand, peg),
                      peg_name(hand, peg));
    } else if (held != peg) {
        Move move = {.from = held, .to = peg};
        const Rule rule = board_move(&hand->board, held, peg, &move.disk);
        if (rule == RULE_KEPT) {
            buffer_add(&hand->moves, (Span){(const char *)&move, sizeof move});
        } else {
            explain_rule(hand, rule, move);
        }
    }
}

static void undo(Hand *hand) {
    const Move *last = last_move(hand);
    if (last != NULL) {
        board_push(&hand->board, last->from, board_pop(&hand->board, last->to));
        hand->moves.size -= sizeof *last;
    }
}

static void hint(Hand *hand) {
    Plan plan;
    if (!solver_plan(hand->stage->solver, ALGORITHM_OPTIMAL, &hand->board, &hand->take.goal, &plan)) {
        buffer_text(&hand->message, "No shortest way is known from here.");
        return;
    }
    if (plan_length(&plan) > 0) {
        Cursor *cursor = cursor_new(&plan);
        buffer_text(&hand->message, "Hint: ");
        transcript_describe_move(&hand->message, hand->take.names, hand->board.game.puzzle,
                                 *cursor_next(cursor, 1).moves);
        buffer_char(&hand->message, '.');
        cursor_free(cursor);
    }
    plan_free(&plan);
}

/* In the current folder, and never over another file. */
static void save(Hand *hand) {
    Board goals[MAX_GOAL_POSITIONS];
    goal_positions(&hand->take.goal, goals);
    Buffer trace = {0};
    trace_write_header(
        &trace,
        &(TraceHeader){.start = hand->take.start,
                       .goal = goal_reached(&hand->take.goal, &hand->board) ? hand->board : goals[0]});
    trace_write_moves(&trace, hand->board.game.puzzle, (const Move *)buffer_span(&hand->moves).data,
                      move_count(hand));
    char *name = NULL;
    int fd = -1;
    for (uint32_t number = 1; fd < 0 && (number == 1 || errno == EEXIST); number++) {
        free(name);
        name = memory_printf(number == 1 ? "game.trace" : "game-%u.trace", number);
        fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, ANYONE_MAY_WRITE);
    }
    if (fd >= 0 && file_write_all(fd, buffer_span(&trace))) {
        buffer_printf(&hand->message, "Saved as %s.", name);
    } else {
        buffer_printf(&hand->message, "Cannot save %s: %s.", name, file_error_text(errno));
        hand->tone = TONE_ERROR;
    }
    if (fd >= 0) {
        close(fd);
    }
    free(name);
    buffer_free(&trace);
}

bool hand_press(Hand *hand, int key) {
    const PegKeys pegs = peg_keys_of(hand->take.names, hand->board.game.pegs);
    const char *peg = key > 0 && key < KEY_NONE ? strchr(pegs.keys, to_lower((char)key)) : NULL;
    const uint8_t held = hand->held;
    hand->held = PEG_NONE;
    hand->message.size = 0;
    hand->tone = TONE_NOTICE;
    hand->has_refused = false;
    if (peg != NULL) {
        choose(hand, (uint8_t)(peg - pegs.keys), held);
    } else if (key == 'u' || key == KEY_BACKSPACE) {
        undo(hand);
    } else if (key == 'h') {
        hint(hand);
    } else if (key == 's') {
        save(hand);
    }
    return key != 't' && key != KEY_ESCAPE;
}

void hand_narrate(Hand *hand, Narration *narration) {
    Scene *scene = &narration->scene;
    const size_t count = move_count(hand);
    narration_begin(narration, hand->stage, &hand->take, NULL);
    narration_step(narration, &hand->take, count, last_move(hand));
    if (hand->message.size == 0 && goal_reached(&hand->take.goal, &hand->board)) {
        buffer_printf(&hand->message, "Solved in %zu move%s.", count, plural(count));
        if (hand->shortest.known) {
            buffer_printf(&hand->message, " From where you began, the shortest way takes %" PRIu64 ".",
                          hand->shortest.value);
        }
        hand->tone = TONE_SUCCESS;
    }
    scene->board = hand->board;
    scene->caption = count > 0 ? scene->caption : "Your turn";
    scene->message = buffer_string(&hand->message);
    scene->tone = hand->tone;
    scene->has_refused = hand->has_refused;
    scene->refused = hand->refused;
    if (hand->held != PEG_NONE) {
        scene->has_last = true;
        scene->last = (Move){board_top(&hand->board, hand->held), hand->held, hand->held, 0};
    }
    scene->footer = buffer_string(&hand->footer);
    const Count left = hand->board.game.pegs == MIN_PEGS
                           ? solver_distance(hand->stage->solver, &hand->board, &hand->take.goal)
                           : (Count){0};
    scene->progress = left.known && left.value < hand->shortest.value
                          ? 1 - (double)left.value / (double)hand->shortest.value
                          : 0;
}

void hand_free(Hand *hand) {
    buffer_free(&hand->moves);
    buffer_free(&hand->message);
    buffer_free(&hand->footer);
}
