#include "huger/text/transcript.h"

#include <inttypes.h>
#include <stdio.h>

enum { CHUNK = 16, MOVE_LINE_BYTES = 3 * MAX_NAME_BYTES + 128, STEPS_PER_RESERVE = 64 };

#define PUT_LITERAL(at, literal) ((char *)mempcpy(at, literal, sizeof(literal) - 1))

/* Copies in whole chunks, which is far quicker than a call to memcpy. Both sides have room to spare. */
static inline char *put(char *at, const char *text, size_t size) {
    size_t done = 0;
    do {
        memcpy(at + done, text + done, CHUNK);
        done += CHUNK;
    } while (done < size);
    return at + size;
}

static inline char *put_name(char *at, const Name *name) {
    return put(at, name->text, name->size);
}

static inline void push(Transcriber *transcriber, size_t peg, const Name *name) {
    char *const line = transcriber->lines[peg];
    size_t size = transcriber->line_sizes[peg];
    if (transcriber->game.puzzle == PUZZLE_HANOI && size > transcriber->label_sizes[peg]) {
        line[size++] = ' ';
    }
    put_name(line + size, name);
    transcriber->line_sizes[peg] = size + name->size;
}

static inline void pop(Transcriber *transcriber, size_t peg, const Name *name) {
    size_t size = transcriber->line_sizes[peg] - name->size;
    if (transcriber->game.puzzle == PUZZLE_HANOI && size > transcriber->label_sizes[peg]) {
        size--;
    }
    transcriber->line_sizes[peg] = size;
}

static inline char *put_state(const Transcriber *transcriber, char *at) {
    for (size_t peg = 0; peg < transcriber->game.pegs; peg++) {
        at = put(at, transcriber->lines[peg], transcriber->line_sizes[peg]);
        *at++ = '\n';
    }
    return at;
}

static inline void count_step(Transcriber *transcriber) {
    for (size_t digit = transcriber->step_size; digit-- > 0;) {
        if (transcriber->step[digit]++ != '9') {
            return;
        }
        transcriber->step[digit] = '0';
    }
    transcriber->step[0] = '1';
    transcriber->step[transcriber->step_size++] = '0';
}

void transcriber_start(Transcriber *transcriber, const Names *names, size_t indent, const Board *board,
                       uint64_t next_step) {
    transcriber->names = names;
    transcriber->game = board->game;
    transcriber->step_size =
        (size_t)snprintf(transcriber->step, sizeof transcriber->step, "%" PRIu64, next_step);
    transcriber->most_step_bytes = MOVE_LINE_BYTES + MAX_DISKS;
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        char *const line = transcriber->lines[peg];
        memset(line, ' ', indent);
        const char *const label_end = PUT_LITERAL(put_name(line + indent, &names->pegs[peg]), ":");
        transcriber->label_sizes[peg] = transcriber->line_sizes[peg] = (size_t)(label_end - line);
        for (size_t level = 1; level <= board->height[peg]; level++) {
            push(transcriber, peg, &names->disks[board->game.puzzle][board->stack[peg][level]]);
        }
        transcriber->most_step_bytes += transcriber->line_sizes[peg] + 1;
    }
}

void transcriber_write_state(const Transcriber *transcriber, Buffer *out) {
    const char *const end = put_state(transcriber, buffer_reserve(out, transcriber->most_step_bytes));
    out->size = (size_t)(end - out->data);
}

void transcriber_write_steps(Transcriber *transcriber, Buffer *out, const Move *moves, size_t count) {
    const Name *const pegs = transcriber->names->pegs;
    const Name *const disks = transcriber->names->disks[transcriber->game.puzzle];
    for (size_t i = 0; i < count;) {
        const size_t stop = count - i < STEPS_PER_RESERVE ? count : i + STEPS_PER_RESERVE;
        char *at = buffer_reserve(out, (stop - i) * transcriber->most_step_bytes);
        for (; i < stop; i++) {
            const Move move = moves[i];
            pop(transcriber, move.from, &disks[move.disk]);
            push(transcriber, move.to, &disks[move.disk]);
            at = put(PUT_LITERAL(at, TRANSCRIPT_STEP), transcriber->step, transcriber->step_size);
            count_step(transcriber);
            at = put_name(PUT_LITERAL(at, TRANSCRIPT_DISK), &disks[move.disk]);
            at = put_name(PUT_LITERAL(at, TRANSCRIPT_FROM), &pegs[move.from]);
            at = put_name(PUT_LITERAL(at, TRANSCRIPT_TO), &pegs[move.to]);
            at = put_state(transcriber, PUT_LITERAL(at, ".\n"));
        }
        out->size = (size_t)(at - out->data);
    }
}

void transcript_describe_move(Buffer *out, const Names *names, Puzzle puzzle, Move move) {
    if (move.disk == DISK_NONE) {
        buffer_text(out, "a disk");
    } else {
        buffer_printf(out, "disk %s", names->disks[puzzle][move.disk].text);
    }
    buffer_printf(out, TRANSCRIPT_FROM "%s" TRANSCRIPT_TO "%s",
                  move.from < MAX_PEGS ? names->pegs[move.from].text : "?",
                  move.to < MAX_PEGS ? names->pegs[move.to].text : "?");
}

void transcript_write_peg(Buffer *out, const Names *names, const Board *board, size_t peg) {
    for (size_t level = 1; level <= board->height[peg]; level++) {
        buffer_text(out, board->game.puzzle == PUZZLE_HANOI && level > 1 ? " " : "");
        buffer_add(out, name_span(&names->disks[board->game.puzzle][board->stack[peg][level]]));
    }
}

void transcript_describe_call(Buffer *out, const Names *names, Call call) {
    static const char *const PROCEDURES[] = {[CALL_SOLVE_HUGER] = "SolveHuger",
                                             [CALL_MOVE_STACK_OF_PAIRS] = "MoveStackOfPairs",
                                             [CALL_SHIFT_PAIRS] = "ShiftPairs",
                                             [CALL_SOLVE_TOWER] = "SolveTower",
                                             [CALL_FRAME_STEWART] = "FrameStewart"};
    buffer_printf(out, "%s(%u, %s, %s", PROCEDURES[call.kind], call.n, names->pegs[call.from].text,
                  names->pegs[call.to].text);
    buffer_printf(out, call.kind == CALL_FRAME_STEWART ? ")" : ", %s)",
                  names->pegs[call.spare % MAX_PEGS].text);
}
