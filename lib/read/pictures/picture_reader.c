#include <endian.h>
#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/memory.h"
#include "huger/input/glyphs.h"
#include "huger/read/look_ahead.h"
#include "huger/read/pictures/picture_learner.h"
#include "huger/read/pictures/picture_reader.h"

enum {
    MEMO_SLOTS = 4096,
    LONGEST_MEMO = 230,
    WINDOW_BYTES = 64 * 1024,
    MOST_VAIN_SEARCHES = 16,
    MOST_AT_ONCE = 128 * 1024
};

/* Rows recur, so each is shown and read once. */
typedef struct {
    Level level;
    uint8_t size;
    char text[LONGEST_MEMO];
} Memo;

struct PictureReader {
    const Reading *reading;
    PictureStyle drawing;
    Screen *screen;
    Screen *scratch; /* for words, while the other is being painted */
    Memo *memos;
    uint16_t memo_count;
    uint16_t memo_numbers[MEMO_SLOTS]; /* from 1; 0 where a slot has none */
    Level levels[SCREEN_ROWS];         /* of a painted screen */

    Frame frame;
    uint64_t frame_line;
    Buffer picture;
    Buffer cells[MAX_PEGS];
    Stacks last; /* the last that was handed on */
    size_t start_peg;
    bool finished;
    bool has_finale;
    bool ended;

    uint64_t words;   /* the hash of the last line that went to the parser */
    uint64_t caption; /* and of the last with a move */
    bool redrawn;     /* a frame has stood since */
    size_t undrawn;   /* moves in words since the last frame was handed on */

    bool may_change; /* a game has ended, and the next may be drawn otherwise */
    size_t vain_searches;
    PictureStyle next;
    uint64_t next_offset; /* 0 for none */
};

PictureReader *picture_reader_new(const Reading *reading) {
    PictureReader *frames = memory_zeroed(1, sizeof *frames);
    frames->reading = reading;
    frames->drawing = reading->drawing;
    frames->screen = screen_new(reading->drawing.painted);
    frames->scratch = screen_new(false);
    frames->start_peg = MAX_PEGS;
    return frames;
}

void picture_reader_free(PictureReader *frames) {
    if (frames == NULL) {
        return;
    }
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        buffer_free(&frames->cells[peg]);
    }
    buffer_free(&frames->picture);
    screen_free(frames->screen);
    screen_free(frames->scratch);
    free(frames->memos);
    free(frames);
}

void picture_reader_note_caption(PictureReader *frames) {
    frames->caption = frames->words;
    frames->redrawn = false;
    frames->undrawn++;
}

static Span name_of_disk(const PictureReader *frames, uint8_t place) {
    const PictureStyle *drawing = &frames->drawing;
    if (place == SHOWN_FOREIGN) {
        return span_of("?");
    }
    const Disk disk = drawing->puzzle == PUZZLE_HANOI
                          ? hanoi_disk(place)
                          : huger_disk((uint32_t)(drawing->disk_count - place) / 2 + 1,
                                       place % 2 == drawing->black_on_top ? COLOUR_BLACK : COLOUR_GARNET);
    return name_span(&frames->reading->naming.names.disks[drawing->puzzle][disk]);
}

/* Spells the frame as a printed state. One with a disk in the air gets a mark that no board has. */
static void hand_on(PictureReader *frames, ShownPegs *shown) {
    const Frame *frame = &frames->frame;
    const Reading *reading = frames->reading;
    for (size_t peg = 0; peg < frames->drawing.pegs; peg++) {
        Buffer *text = &frames->cells[peg];
        const size_t height = frame->seen.heights[peg];
        text->size = 0;
        for (size_t i = 0; i < height; i++) {
            buffer_add(text,
                       name_of_disk(frames,
                                    frame->seen.stacks[peg][reading->states.top_first ? i : height - 1 - i]));
            buffer_text(text, i + 1 < height ? " " : "");
        }
        buffer_text(text, peg == 0 && frame->fliers > 0 ? " ?" : "");
        shown->cells[peg] = (Cell){reading->drawing.peg_of[peg], buffer_span(text)};
    }
    shown->cell_count = frames->drawing.pegs;
    shown->picture_line = frames->frame_line;
    shown->picture = buffer_span(&frames->picture);
    shown->drawn = (DrawnDisks){frame->disks, frame->disks > (size_t)__builtin_popcountll(frame->met)};
    for (size_t peg = 0; peg < MAX_PEGS && frames->start_peg == MAX_PEGS; peg++) {
        frames->start_peg = frame->seen.heights[peg] > 0 ? peg : MAX_PEGS;
    }
    frames->last = frame->seen;
    frames->undrawn = 0;
    frames->finished = stacks_look_finished(&frame->seen, &frames->drawing, frames->start_peg);
    frames->may_change = frames->finished || frames->drawing.stalls;
}

/* True where the frame is worth handing on: no disk is just on its way, and it is no repeat, unless the words
 * have left it two moves behind. */
static bool close_frame(PictureReader *frames, ShownPegs *shown) {
    const FrameState state = frame_close(&frames->frame, &frames->drawing);
    const bool stale = frames->undrawn > 1 && !frames->drawing.painted;
    /* The finished game is handed on twice, since a course may ask for it once more at the end. */
    const bool is_finale = frames->finished && !frames->has_finale && !frames->drawing.painted &&
                           state == FRAME_WHOLE && stacks_equal(&frames->frame.seen, &frames->last);
    const bool news = state == FRAME_WHOLE
                          ? stale || is_finale || !stacks_equal(&frames->frame.seen, &frames->last)
                      : state == FRAME_AIRBORNE ? !frame_follows(&frames->frame, &frames->last)
                                                : state == FRAME_BROKEN;
    /* Huger's two disks of a pair make like moves in a row, with like captions. */
    frames->redrawn |= state != FRAME_EMPTY && (!news || is_finale || frames->drawing.puzzle == PUZZLE_HANOI);
    if (news) {
        hand_on(frames, shown);
        frames->has_finale = is_finale;
    }
    frames->frame = (Frame){0};
    return news && !frames->reading->drawing.unchecked;
}

static bool is_new_caption(PictureReader *frames, Span piece) {
    frames->words = span_hash(0, span_trim(piece));
    return !frames->redrawn || frames->words != frames->caption;
}

static Level level_of(PictureReader *frames, Span line, Span *piece) {
    uint64_t hash = line.size;
    for (size_t at = 0; at < line.size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, line.data + at, sizeof word);
        hash = (hash ^ le64toh(word) << 8 * (sizeof word - MIN(line.size - at, sizeof word))) *
               UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    uint16_t *number = &frames->memo_numbers[(hash >> 20) % MEMO_SLOTS];
    if (*number == 0) {
        frames->memos = memory_grow(frames->memos, frames->memo_count, sizeof *frames->memos);
        frames->memos[frames->memo_count].size = 0;
        *number = ++frames->memo_count;
    }
    Memo *memo = &frames->memos[*number - 1];
    *piece = line;
    if (span_equal((Span){memo->text, memo->size}, line)) {
        return memo->level;
    }
    *piece = screen_piece(line, false);
    const Level level = screen_is_jump(*piece, false)
                            ? (Level){.kind = LEVEL_BLANK}
                            : picture_read_line(&frames->drawing, frames->screen, *piece);
    if (piece->size == line.size && line.size <= LONGEST_MEMO) {
        memo->level = level;
        memo->size = (uint8_t)line.size;
        memcpy(memo->text, line.data, line.size);
    }
    return level;
}

/* Looks for the next game's tower, which may have other disks, and stand elsewhere. */
static void learn_next_game(PictureReader *frames, Source *source) {
    const Span window = span_head(source_peek(source, WINDOW_BYTES), WINDOW_BYTES);
    const Pictures next = pictures_learn_next(window, 0);
    const PictureStyle *drawing = &next.drawing;
    bool differs = drawing->disk_count > 0;
    /* As many disks on a known peg are the last frame again, or a like game. */
    for (size_t peg = 0; peg < frames->drawing.pegs && drawing->disk_count == frames->drawing.disk_count;
         peg++) {
        differs &= drawing->anchors[0] != frames->drawing.anchors[peg];
    }
    frames->vain_searches += !differs;
    if (differs) {
        frames->next = *drawing;
        frames->next_offset = source_offset(source) + (size_t)(next.first - window.data);
    }
}

static void change_drawing(PictureReader *frames) {
    frames->drawing = frames->next;
    frames->frame = (Frame){.has_labels = true};
    frames->last = (Stacks){0};
    frames->next_offset = 0;
    frames->memo_count = 0;
    memset(frames->memo_numbers, 0, sizeof frames->memo_numbers);
}

static Ahead next_in_lines(PictureReader *frames, Source *source, uint64_t line, ShownPegs *shown) {
    if (frames->may_change && frames->vain_searches < MOST_VAIN_SEARCHES) {
        learn_next_game(frames, source);
    }
    frames->may_change = false;
    Ahead ahead = {AHEAD_PICTURE, 0, 0};
    Frame *frame = &frames->frame;
    while (ahead.size < MOST_AT_ONCE) {
        const Span whole = source_line(source, ahead.size, LINE_REACH);
        const bool changes =
            frames->next_offset > 0 && source_offset(source) + ahead.size >= frames->next_offset;
        Span piece = whole;
        const Level level = whole.size == 0 ? (Level){.kind = LEVEL_TEXT} : level_of(frames, whole, &piece);
        if ((whole.size == 0 || changes || frame_ends_before(frame, &frames->drawing, level)) &&
            close_frame(frames, shown)) {
            return (Ahead){AHEAD_FRAME, ahead.size, ahead.lines};
        }
        if (changes) {
            change_drawing(frames);
            continue;
        }
        const bool worded = whole.size == 0 ||
                            ((level.kind == LEVEL_TEXT || level.has_words) && is_new_caption(frames, piece));
        if (worded && (ahead.size > 0 || whole.size == 0)) {
            return ahead.size > 0 ? ahead : (Ahead){AHEAD_END, 0, 0};
        }
        if (level.kind == LEVEL_PICTURE || (level.label > 0 && frames->drawing.stacked)) {
            frames->picture.size = frame->begun ? frames->picture.size : 0;
            frames->frame_line = frame->begun ? frames->frame_line : line + ahead.lines;
            frame->begun = true;
            buffer_add(&frames->picture,
                       span_head(piece, frames->picture.size < WINDOW_BYTES ? SIZE_MAX : 0));
        } else if (level.kind != LEVEL_BLANK && frame->disks == 0 && !frames->drawing.stacked) {
            frame->begun = false;
        }
        if (!screen_is_jump(piece, false)) {
            frame_add(frame, &frames->drawing, level);
        }
        if (worded) {
            return (Ahead){AHEAD_WORDS, piece.size, 0};
        }
        ahead.size += piece.size;
        ahead.lines += piece.data[piece.size - 1] == '\n';
    }
    return ahead;
}

/* A screen may be caught half painted, so only a whole frame counts, unless nothing more will come. */
static bool look_at_screen(PictureReader *frames, bool at_end, ShownPegs *shown) {
    bool changed = at_end;
    for (size_t row = 0; row < SCREEN_ROWS; row++) {
        if (screen_take_change(frames->screen, row)) {
            frames->levels[row] = picture_level(&frames->drawing, screen_row(frames->screen, row));
            changed = true;
        }
    }
    Frame frame = {0};
    size_t top = 0;
    size_t end = 0;
    for (size_t height = changed ? screen_height(frames->screen) : 0;
         end < height && !frame_ends_before(&frame, &frames->drawing, frames->levels[end]); end++) {
        frame_add(&frame, &frames->drawing, frames->levels[end]);
        top = frame.disks == 0 && frames->levels[end].kind != LEVEL_PICTURE ? end + 1 : top;
    }
    frames->frame = frame;
    if (!changed || (frame_close(&frame, &frames->drawing) != FRAME_WHOLE && (!at_end || frames->finished))) {
        return false;
    }
    frames->picture.size = 0;
    for (size_t row = top; row < end; row++) {
        strip_add_text(&frames->picture, screen_row(frames->screen, row));
        buffer_char(&frames->picture, '\n');
    }
    return close_frame(frames, shown);
}

static Ahead next_on_screen(PictureReader *frames, Source *source, uint64_t line, ShownPegs *shown) {
    const Span rest = source_line(source, 0, LINE_REACH);
    frames->frame_line = line;
    if (rest.size == 0) {
        const bool faulty = !frames->ended && look_at_screen(frames, true, shown);
        frames->ended = true;
        return (Ahead){faulty ? AHEAD_FRAME : AHEAD_END, 0, 0};
    }
    const Span piece = screen_piece(rest, true);
    if (!screen_paint(frames->screen, piece)) {
        return (Ahead){AHEAD_OVERFLOW, 0, 0};
    }
    if (look_at_screen(frames, false, shown)) {
        return (Ahead){AHEAD_FRAME, piece.size, span_count(piece, '\n')};
    }
    const bool worded = frames->reading->wording.form == FORM_WORDED && !screen_is_jump(piece, true) &&
                        has_substance(piece) && strip_points(screen_show_line(frames->scratch, piece));
    return (Ahead){worded && is_new_caption(frames, piece) ? AHEAD_WORDS : AHEAD_PICTURE, piece.size,
                   span_count(piece, '\n')};
}

Ahead picture_reader_next(PictureReader *frames, Source *source, uint64_t line, ShownPegs *shown) {
    return (frames->drawing.painted ? next_on_screen : next_in_lines)(frames, source, line, shown);
}
