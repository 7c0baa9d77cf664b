#include "huger/text/transcript.h"

#include "huger/base/unicode.h"

#include <stdlib.h>

enum { CHUNK = 16, SLOT_STEP = MAX_PEGS, SLOT_NOTHING, MOST_STEP_DIGITS = 24, STEPS_PER_RESERVE = 64 };

/* Copies in whole chunks, which is far quicker than a call to memcpy. Both sides have room to spare. */
static inline char *put(char *at, const char *text, size_t size) {
    size_t done = 0;
    do {
        memcpy(at + done, text + done, CHUNK);
        done += CHUNK;
    } while (done < size);
    return at + size;
}

static void close_slot(LiveText *slot, size_t room) {
    slot->columns = unicode_width(buffer_span(&slot->text));
    buffer_reserve(&slot->text, room + CHUNK);
}

static inline __attribute__((always_inline)) void push(Transcriber *transcriber, size_t peg, Disk disk) {
    LiveText *slot = &transcriber->slots[peg];
    const LiveText *added = &transcriber->disks[disk];
    const LiveText *joint = &transcriber->joint;
    if (transcriber->heights[peg]++ == 0) {
        const size_t skipped = transcriber->telling.template->top_first ? 0 : joint->text.size;
        slot->text.size = added->text.size - joint->text.size;
        slot->columns = added->columns - joint->columns;
        put(slot->text.data, added->text.data + skipped, slot->text.size);
        return;
    }
    if (transcriber->telling.template->top_first) {
        memmove(slot->text.data + added->text.size, slot->text.data, slot->text.size);
        memcpy(slot->text.data, added->text.data, added->text.size);
    } else {
        put(slot->text.data + slot->text.size, added->text.data, added->text.size);
    }
    slot->text.size += added->text.size;
    slot->columns += added->columns;
}

static inline void make_empty(Transcriber *transcriber, LiveText *slot) {
    slot->text.size = transcriber->empty.text.size;
    slot->columns = transcriber->empty.columns;
    put(slot->text.data, transcriber->empty.text.data, slot->text.size);
}

static inline void pop(Transcriber *transcriber, size_t peg, Disk disk) {
    LiveText *slot = &transcriber->slots[peg];
    const LiveText *taken = &transcriber->disks[disk];
    if (--transcriber->heights[peg] == 0) {
        make_empty(transcriber, slot);
        return;
    }
    slot->text.size -= taken->text.size;
    slot->columns -= taken->columns;
    if (transcriber->telling.template->top_first) {
        memmove(slot->text.data, slot->text.data + taken->text.size, slot->text.size);
    }
}

static inline void count_step(LiveText *step) {
    char *const digits = step->text.data;
    for (size_t digit = step->text.size; digit-- > 0;) {
        if (digits[digit]++ != '9') {
            return;
        }
        digits[digit] = '0';
    }
    digits[0] = '1';
    digits[step->text.size++] = '0';
    step->columns++;
}

/* Each disk's text is what it adds to that of a peg with one other disk. */
static size_t write_disks(Transcriber *transcriber) {
    Telling telling = transcriber->telling;
    Board board = board_empty(telling.game);
    telling.board = &board;
    transcriber->empty.text.size = transcriber->joint.text.size = 0;
    template_write_disks(&telling, 0, &transcriber->empty.text);
    close_slot(&transcriber->empty, 0);
    for (Span rest = template_between_disks(telling.template, telling.game.puzzle); rest.size > 0;) {
        buffer_add(&transcriber->joint.text, phrase_take(&rest).text);
    }
    close_slot(&transcriber->joint, 0);
    const Span joint = buffer_span(&transcriber->joint.text);
    size_t all = transcriber->empty.text.size;
    for (Disk disk = game_largest_disk(telling.game); game_has_disk(telling.game, disk); disk++) {
        LiveText *slot = &transcriber->disks[disk];
        slot->text.size = 0;
        board_push(&board, 0, disk);
        buffer_add(&slot->text, span_head(joint, telling.template->top_first ? 0 : SIZE_MAX));
        template_write_disks(&telling, 0, &slot->text);
        buffer_add(&slot->text, span_head(joint, telling.template->top_first ? SIZE_MAX : 0));
        board_pop(&board, 0);
        close_slot(slot, 0);
        all += slot->text.size;
    }
    return all;
}

static uint64_t hash_text(uint64_t seed, const char *text) {
    return span_hash(seed, span_of(text));
}

/* Equal where the steps of these two games are written alike, as far as both have the disks. */
static uint64_t fingerprint_of(const Telling *telling, Game cached) {
    const Template *template = telling->template;
    const char *move = template->phrases[PHRASE_MOVE];
    const bool tells_size = phrase_has(move, FIELD_N) || phrase_has(move, FIELD_MOVES);
    const uint64_t facts[] = {telling->indent,
                              template->top_first,
                              template->given,
                              template->own_peg_count,
                              telling->game.puzzle,
                              telling->game.pegs,
                              tells_size ? telling->game.size : 0,
                              tells_size ? telling->moves : 0};
    uint64_t hash = span_hash(0, (Span){(const char *)facts, sizeof facts});
    for (Phrase phrase = PHRASE_MOVE; phrase < PHRASE_COUNT; phrase++) {
        hash = hash_text(hash, template->phrases[phrase]);
    }
    for (size_t peg = 0; peg < telling->game.pegs; peg++) {
        hash = hash_text(hash_text(hash, template->own_pegs[peg]), telling->names->pegs[peg].text);
    }
    for (Disk disk = game_largest_disk(cached); game_has_disk(cached, disk); disk++) {
        hash = hash_text(hash, telling->names->disks[cached.puzzle][disk].text);
    }
    return hash;
}

bool transcriber_start(Transcriber *transcriber, const Telling *telling) {
    const bool is_known = telling->game.size <= transcriber->game.size &&
                          fingerprint_of(telling, transcriber->game) == transcriber->fingerprint;
    transcriber->telling = *telling;
    transcriber->telling.board = NULL;
    if (is_known) {
        return false;
    }
    transcriber->game = telling->game;
    transcriber->fingerprint = fingerprint_of(telling, telling->game);
    transcriber->texts.size = transcriber->segments.size = transcriber->most_step_bytes = 0;
    memset(transcriber->first_segments[game_largest_disk(telling->game) - DISK_FIRST], 0,
           game_disk_count(telling->game) * sizeof *transcriber->first_segments);
    transcriber->room = MAX(write_disks(transcriber), MOST_STEP_DIGITS);
    for (LiveText *slot = transcriber->slots; slot <= &transcriber->slots[SLOT_STEP]; slot++) {
        slot->text.size = 0;
        close_slot(slot, transcriber->room);
    }
    return true;
}

void transcriber_seek(Transcriber *transcriber, const Board *board, uint64_t next_step) {
    LiveText *step = &transcriber->slots[SLOT_STEP];
    step->text.size = 0;
    buffer_add_number(&step->text, next_step);
    step->columns = step->text.size;
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        transcriber->heights[peg] = 0;
        make_empty(transcriber, &transcriber->slots[peg]);
        for (size_t level = 1; level <= board->height[peg]; level++) {
            push(transcriber, peg, board->stack[peg][level]);
        }
    }
}

static void end_segment(void *context, size_t slot, Padding padding) {
    Transcriber *transcriber = context;
    const Segment *end = (const Segment *)span_end(buffer_span(&transcriber->segments));
    const uint32_t at = transcriber->segments.size == 0 ? 0 : end[-1].at + end[-1].size;
    const Segment segment = {at, (uint32_t)transcriber->texts.size - at,
                             slot == SLOT_NOTHING ? NULL : &transcriber->slots[slot], padding};
    buffer_add(&transcriber->segments, (Span){(const char *)&segment, sizeof segment});
}

static uint32_t write_segments(Transcriber *transcriber, Move move) {
    const size_t first = transcriber->segments.size / sizeof(Segment);
    transcriber->telling.move = move;
    template_write_around(&transcriber->telling, &transcriber->texts, end_segment, transcriber);
    end_segment(transcriber, SLOT_NOTHING, (Padding){0});
    buffer_reserve(&transcriber->texts, CHUNK);
    size_t most = CHUNK;
    const Segment *segments = (const Segment *)transcriber->segments.data;
    for (size_t i = first; i < transcriber->segments.size / sizeof(Segment); i++) {
        most += segments[i].size + transcriber->room + (size_t)abs(segments[i].padding.width);
    }
    transcriber->most_step_bytes = MAX(transcriber->most_step_bytes, most);
    return (uint32_t)first + 1;
}

static __attribute__((noinline)) char *put_padded(char *at, const Segment *segment) {
    const LiveText *slot = segment->slot;
    const Padding padding = segment->padding;
    const size_t missing = (size_t)abs(padding.width) - MIN(slot->columns, (size_t)abs(padding.width));
    memset(at, padding.with_zeros ? '0' : ' ', missing + slot->text.size);
    memcpy(at + (padding.width > 0 ? missing : 0), slot->text.data, slot->text.size);
    return at + missing + slot->text.size;
}

static __attribute__((noinline)) const Segment *prepare(Transcriber *transcriber, Buffer *out, Move move) {
    uint32_t *first = &transcriber->first_segments[move.disk - DISK_FIRST][move.from][move.to];
    *first = *first != 0 ? *first : write_segments(transcriber, move);
    buffer_reserve(out, STEPS_PER_RESERVE * transcriber->most_step_bytes);
    return (const Segment *)transcriber->segments.data + *first - 1;
}

void transcriber_write_steps(Transcriber *transcriber, Buffer *out, const Move *moves, size_t count) {
    for (const Move *next = moves; next < moves + count; next++) {
        const Move move = *next;
        const uint32_t first = transcriber->first_segments[move.disk - DISK_FIRST][move.from][move.to];
        const Segment *segment = first == 0 || out->capacity - out->size < transcriber->most_step_bytes
                                     ? prepare(transcriber, out, move)
                                     : (const Segment *)transcriber->segments.data + first - 1;
        pop(transcriber, move.from, move.disk);
        push(transcriber, move.to, move.disk);
        char *const start = out->data;
        const char *const texts = transcriber->texts.data;
        char *at = start + out->size;
        for (;; segment++) {
            const Segment own = *segment;
            if (own.slot == NULL) {
                at = put(at, texts + own.at, own.size);
                break;
            }
            const Span live = {own.slot->text.data, own.slot->text.size};
            at = put(at, texts + own.at, own.size);
            at = __builtin_expect(own.padding.width == 0, 1) ? put(at, live.data, live.size)
                                                             : put_padded(at, segment);
        }
        out->size = (size_t)(at - start);
        count_step(&transcriber->slots[SLOT_STEP]);
    }
}

void transcriber_free(Transcriber *transcriber) {
    for (size_t i = 0; i < LENGTH_OF(transcriber->disks); i++) {
        buffer_free(&transcriber->disks[i].text);
    }
    for (size_t i = 0; i < LENGTH_OF(transcriber->slots); i++) {
        buffer_free(&transcriber->slots[i].text);
    }
    buffer_free(&transcriber->joint.text);
    buffer_free(&transcriber->empty.text);
    buffer_free(&transcriber->texts);
    buffer_free(&transcriber->segments);
}

void transcript_describe_move(Buffer *out, const Names *names, Puzzle puzzle, Move move) {
    if (move.disk == DISK_NONE) {
        buffer_text(out, "a disk");
    } else {
        buffer_printf(out, "disk %s", names->disks[puzzle][move.disk].text);
    }
    buffer_printf(out, " from peg %s to peg %s", move.from < MAX_PEGS ? names->pegs[move.from].text : "?",
                  move.to < MAX_PEGS ? names->pegs[move.to].text : "?");
}

const char *const PROCEDURE_NAMES[] = {[CALL_SOLVE_HUGER] = "SolveHuger",
                                       [CALL_MOVE_STACK_OF_PAIRS] = "MoveStackOfPairs",
                                       [CALL_SHIFT_PAIRS] = "ShiftPairs",
                                       [CALL_SOLVE_TOWER] = "SolveTower",
                                       [CALL_FRAME_STEWART] = "FrameStewart"};

void transcript_describe_call(Buffer *out, const Names *names, Call call) {
    buffer_printf(out, "%s(%u, %s, %s", PROCEDURE_NAMES[call.kind], call.n, names->pegs[call.from].text,
                  names->pegs[call.to].text);
    buffer_printf(out, call.kind == CALL_FRAME_STEWART ? ")" : ", %s)",
                  names->pegs[call.spare % MAX_PEGS].text);
}
