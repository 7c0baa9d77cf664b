#include "film.h"

void film_start(Film *film, const Reading *reading) {
    *film = (Film){.reading = reading,
                   .drawing = reading->drawing,
                   .start_peg = MAX_PEGS,
                   .is_animated = reading->drawing.painted};
}

void film_free(Film *film) {
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        buffer_free(&film->cells[peg]);
    }
    buffer_free(&film->picture);
}

void film_change_drawing(Film *film, const PictureStyle *drawing) {
    film->drawing = *drawing;
    /* The change comes at the new tower's top row, so any labels above it are past. */
    film->frame = (Frame){.has_labels = true};
    film->last = (DrawnBoard){0};
}

/* `place` is the disk's in the opening tower. */
static Span name_of_disk(const Film *film, uint8_t place) {
    const PictureStyle *drawing = &film->drawing;
    if (place == SHOWN_FOREIGN) {
        return span_of("?");
    }
    Disk disk = hanoi_disk(place);
    if (drawing->puzzle == PUZZLE_HUGER) {
        const uint32_t pair = (uint32_t)(drawing->disk_count - place) / 2 + 1;
        const bool is_upper_of_pair = place % 2 == 1;
        disk = huger_disk(pair, is_upper_of_pair == drawing->black_on_top ? COLOUR_BLACK : COLOUR_GARNET);
    }
    return name_span(&film->reading->naming.names.disks[drawing->puzzle][disk]);
}

static void spell_peg(const Film *film, size_t peg, Buffer *text) {
    const DrawnBoard *board = &film->frame.board;
    const size_t height = board->heights[peg];
    text->size = 0;
    for (size_t i = 0; i < height; i++) {
        if (i > 0) {
            buffer_char(text, ' ');
        }
        const size_t from_top = film->reading->states.top_first ? i : height - 1 - i;
        buffer_add(text, name_of_disk(film, board->disks[peg][from_top]));
    }
    /* A frame with a disk in the air gets a mark that no board has. */
    if (peg == 0 && film->frame.fliers > 0) {
        buffer_text(text, " ?");
    }
}

static void spell_frame(Film *film, ShownPegs *shown) {
    const Frame *frame = &film->frame;
    for (size_t peg = 0; peg < film->drawing.pegs; peg++) {
        spell_peg(film, peg, &film->cells[peg]);
        shown->cells[peg] = (Cell){film->reading->drawing.peg_of[peg], buffer_span(&film->cells[peg])};
    }
    shown->cell_count = film->drawing.pegs;
    shown->picture_line = film->picture_line;
    shown->picture = buffer_span(&film->picture);
    shown->drawn = (DrawnDisks){.disks = frame->disks,
                                .doubled = frame->disks > (size_t)__builtin_popcountll(frame->disks_met)};
}

static void remember_frame(Film *film) {
    const DrawnBoard *board = &film->frame.board;
    for (size_t peg = 0; peg < MAX_PEGS && film->start_peg == MAX_PEGS; peg++) {
        if (board->heights[peg] > 0) {
            film->start_peg = peg;
        }
    }
    film->last = *board;
    film->moves_since_frame = 0;
    film->is_finished = drawn_board_looks_finished(board, &film->drawing, film->start_peg);
    film->game_may_be_over = film->is_finished || film->drawing.is_cut_short;
}

bool film_close_frame(Film *film, ShownPegs *shown) {
    const FrameState state = frame_close(&film->frame, &film->drawing);
    const bool is_repeat = state == FRAME_WHOLE && drawn_boards_equal(&film->frame.board, &film->last);
    const bool is_on_its_way = state == FRAME_AIRBORNE && frame_follows(&film->frame, &film->last);
    /* A painted screen shows the same frame after every scrap of text, so only a printed repeat can be news.
     * It is where the words have left it two moves behind, or where it shows the finished game once more, as
     * a course may ask. */
    const bool is_printed_again = is_repeat && !film->drawing.painted;
    const bool is_stale = is_printed_again && film->moves_since_frame > 1;
    const bool is_finale = is_printed_again && film->is_finished && !film->was_finale;
    const bool is_change = state != FRAME_EMPTY && !is_repeat && !is_on_its_way;
    const bool is_news = is_change || is_stale || is_finale;

    /* In Huger, the two disks of a pair make like moves in a row, with like captions. */
    const bool like_move_may_follow = film->drawing.puzzle == PUZZLE_HUGER && is_news && !is_finale;
    film->may_repeat_caption |= state != FRAME_EMPTY && !like_move_may_follow;
    film->is_animated |= is_on_its_way;
    if (is_news) {
        spell_frame(film, shown);
        remember_frame(film);
        film->was_finale = is_finale;
    }
    film->frame = (Frame){0};
    return is_news && !film->reading->drawing.unchecked;
}

WordsNews film_take_words(Film *film, Span line) {
    film->last_words = span_hash(0, span_trim(line));
    if (!film->may_repeat_caption || film->last_words != film->caption) {
        return WORDS_ARE_NEW;
    }
    return film->is_animated || film->caption_has_step ? WORDS_ARE_REDRAWN : WORDS_ARE_REPEATED;
}

void film_note_caption(Film *film, bool has_step) {
    film->caption_has_step = has_step;
    film->caption = film->last_words;
    film->may_repeat_caption = false;
    film->moves_since_frame++;
}
