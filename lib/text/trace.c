#include "huger/text/trace.h"

#include "huger/base/choice.h"
#include "huger/base/unicode.h"
#include "huger/text/allowance.h"
#include "huger/text/names.h"
#include "huger/text/position.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum {
    KEY_PUZZLE,
    KEY_N,
    KEY_PEGS,
    KEY_MOVES,
    KEY_STEP,
    KEY_START,
    KEY_GOAL,
    KEY_ALLOW,
    KEY_COUNT
} HeaderKey;
static const char *const KEYS[] = {"puzzle", "n", "pegs", "moves", "step", "start", "goal", "allow", NULL};

static void write_position(Buffer *out, HeaderKey key, const Board *position, const Board *usual) {
    if (!board_equal(position, usual)) {
        buffer_printf(out, " %s=", KEYS[key]);
        position_write(out, position);
    }
}

void trace_write_header(Buffer *out, const TraceHeader *header) {
    const Game game = header->start.game;
    const Board usual_start = board_tower(game, 0);
    const Goal usual_goal = goal_default(game);
    buffer_printf(out, TRACE_MARK " %d puzzle=%s n=%u", TRACE_VERSION, PUZZLE_NAMES[game.puzzle], game.size);
    if (header->moves.known) {
        buffer_printf(out, " moves=%" PRIu64, header->moves.value);
    }
    if (game.pegs != MIN_PEGS) {
        buffer_printf(out, " pegs=%u", game.pegs);
    }
    write_position(out, KEY_START, &header->start, &usual_start);
    write_position(out, KEY_GOAL, &header->goal, &usual_goal.position);
    if (game.barred != 0) {
        buffer_text(out, " allow=");
        allowance_write(out, game);
    }
    if (header->first_step != 0) {
        buffer_printf(out, " step=%" PRIu64, header->first_step);
    }
    buffer_char(out, '\n');
}

void trace_write_moves(Buffer *out, Puzzle puzzle, const Move *moves, size_t count) {
    char names[DISK_UNKNOWN + 1][2] = {{0}};
    char *at = buffer_reserve(out, count * sizeof "AA 0 1");
    for (const Move *move = moves; move < moves + count; move++) {
        char *name = names[move->disk];
        if (name[0] == '\0') {
            const Name spelled = default_disk_name(puzzle, move->disk);
            memcpy(name, spelled.text, 2);
        }
        memcpy(at, name, 2);
        at += name[1] == '\0' ? 1 : 2;
        *at++ = ' ';
        *at++ = (char)('0' + move->from);
        *at++ = ' ';
        *at++ = (char)('0' + move->to);
        *at++ = '\n';
    }
    out->size = (size_t)(at - out->data);
}

/* Leaves `number` alone where the key is absent. */
static bool read_number(const Span *values, HeaderKey key, uint64_t least, uint64_t most, uint64_t *number,
                        Buffer *why) {
    if (values[key].data == NULL ||
        (span_to_number(values[key], number) && *number >= least && *number <= most)) {
        return true;
    }
    buffer_printf(why, "the header's %s= must be a number from %" PRIu64 " to %" PRIu64, KEYS[key], least,
                  most);
    return false;
}

static bool read_position(const Span *values, HeaderKey key, Board *board, Buffer *why) {
    const Game game = board->game;
    Buffer reason = {0};
    if (values[key].data != NULL && position_parse(values[key], game.puzzle, board, &reason) &&
        !game_equal(board->game, game)) {
        buffer_text(&reason, "its disks or pegs are not those of n= and pegs=");
    }
    const bool fine = reason.size == 0;
    if (!fine) {
        buffer_printf(why, "the header's %s= is no position: %s", KEYS[key], buffer_string(&reason));
    }
    buffer_free(&reason);
    *board = board_barring(board, game.barred);
    return fine;
}

static bool read_version(Span *line, Buffer *why) {
    Span word = {0};
    uint64_t version = 0;
    span_next_field(line, " \t", &word);
    if (span_to_number(word, &version) && version == TRACE_VERSION) {
        return true;
    }
    char *shown = unicode_excerpt(word, 20);
    if (word.size > 0 && is_digit(word.data[0])) {
        buffer_printf(why, "this is trace version %s, and this release of huger reads version %d", shown,
                      TRACE_VERSION);
    } else {
        buffer_text(why, "the header has no version: it should start '" TRACE_MARK " 1'");
    }
    free(shown);
    return false;
}

/* Takes KEY=VALUE off the line, allowing blanks around the sign. A word with no sign has an empty value. */
static bool next_setting(Span *line, Span *key, Span *value) {
    if (!span_next_field(line, " \t=", key)) {
        return false;
    }
    *value = span_head(*line, 0);
    if (span_starts(span_trim(*line), "=")) {
        span_cut(line, '=');
        span_next_field(line, " \t", value);
    }
    return true;
}

bool trace_parse_header(Span line, TraceHeader *header, Buffer *why) {
    line = span_after(line, strlen(TRACE_MARK));
    if (!read_version(&line, why)) {
        return false;
    }
    Span values[KEY_COUNT] = {{0}};
    for (Span word, value; next_setting(&line, &word, &value);) {
        const int key = choice_find(word, KEYS);
        if (key >= 0 && values[key].data != NULL) {
            buffer_printf(why, "the header gives %s= twice", KEYS[key]);
            return false;
        }
        if (key >= 0) {
            values[key] = value;
        }
    }
    if (values[KEY_PUZZLE].data == NULL || values[KEY_N].data == NULL) {
        buffer_text(why, "the header needs puzzle= and n=");
        return false;
    }
    const int puzzle = choice_find(values[KEY_PUZZLE], PUZZLE_NAMES);
    if (puzzle < 0) {
        choice_explain(why, "puzzle", values[KEY_PUZZLE], PUZZLE_NAMES);
        return false;
    }
    uint64_t size = 0;
    uint64_t pegs = MIN_PEGS;
    *header = (TraceHeader){.moves.known = values[KEY_MOVES].data != NULL};
    if (!read_number(values, KEY_N, 1, MAX_DISKS / puzzle_disks_per_size((Puzzle)puzzle), &size, why) ||
        !read_number(values, KEY_PEGS, MIN_PEGS, puzzle == PUZZLE_HUGER ? MIN_PEGS : MAX_PEGS, &pegs, why) ||
        !read_number(values, KEY_MOVES, 0, UINT64_MAX, &header->moves.value, why) ||
        !read_number(values, KEY_STEP, 1, UINT64_MAX, &header->first_step, why)) {
        return false;
    }
    Allowance allowance = {.kind = ALLOW_UNSET};
    const size_t said = why->size;
    buffer_text(why, "the header's allow=: ");
    if (values[KEY_ALLOW].data != NULL &&
        !allowance_parse(values[KEY_ALLOW], (uint32_t)pegs, &allowance, why)) {
        return false;
    }
    why->size = said;
    const Game game = {(Puzzle)puzzle, (uint8_t)size, (uint8_t)pegs,
                       allowance_barred(allowance, (uint32_t)pegs)};
    header->start = board_tower(game, 0);
    header->goal = goal_default(game).position;
    return read_position(values, KEY_START, &header->start, why) &&
           read_position(values, KEY_GOAL, &header->goal, why);
}

bool trace_split_move(Span line, Span fields[3]) {
    const char *const separators = " \t,;";
    Span extra;
    return span_next_field(&line, separators, &fields[0]) && span_next_field(&line, separators, &fields[1]) &&
           span_next_field(&line, separators, &fields[2]) && !span_next_field(&line, separators, &extra);
}
