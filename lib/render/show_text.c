/* The transcript, by the config's template. */
#include "huger/base/memory.h"
#include "huger/render/show.h"
#include "huger/text/transcript.h"

/* Few enough that their text stays in the processor's cache. */
enum { STEPS_AT_ONCE = 256 };

typedef struct {
    Show show;
    Transcriber transcriber;
    Telling telling;
    Board board;
    bool waits; /* for the run's total, which the text tells before the end */
    Buffer waiting;
} TextShow;

static void write_start(TextShow *text) {
    template_write(&text->telling, PHRASE_START, &text->show.stage->sink->buffer, NULL);
    transcriber_start(&text->transcriber, &text->telling);
    transcriber_seek(&text->transcriber, &text->board, text->telling.step + 1);
}

static void begin(Show *show, const ShownPart *part) {
    TextShow *text = (TextShow *)show;
    const Template *template = show->stage->template;
    text->board = part->start;
    text->telling =
        (Telling){template,         show->stage->names, (size_t) template->indent.value, &text->board,
                  part->start.game, .step = part->done, .moves = part->last_step.value};
    text->waits = !part->last_step.known && (phrase_has(template->phrases[PHRASE_START], FIELD_MOVES) ||
                                             phrase_has(template->phrases[PHRASE_MOVE], FIELD_MOVES));
    if (!text->waits) {
        write_start(text);
    }
}

static void write_moves(Show *show, const Move *moves, size_t count) {
    TextShow *text = (TextShow *)show;
    if (text->waits) {
        buffer_add(&text->waiting, (Span){(const char *)moves, count * sizeof *moves});
        return;
    }
    text->telling.step += count;
    board_play(&text->board, moves,
               phrase_has(text->telling.template->phrases[PHRASE_END], FIELD_STATE) ? count : 0);
    for (size_t at = 0; at < count; at += STEPS_AT_ONCE) {
        transcriber_write_steps(&text->transcriber, &show->stage->sink->buffer, moves + at,
                                MIN(count - at, STEPS_AT_ONCE));
        sink_spill(show->stage->sink);
    }
}

static void end(Show *show, const Ending *ending) {
    TextShow *text = (TextShow *)show;
    Telling *telling = &text->telling;
    if (text->waits) {
        text->waits = false;
        telling->moves = telling->step + text->waiting.size / sizeof(Move);
        write_start(text);
        write_moves(show, (const Move *)buffer_span(&text->waiting).data, text->waiting.size / sizeof(Move));
        text->waiting.size = 0;
    }
    if (ending->illegal) {
        telling->board = NULL;
        telling->move = ending->illegal_move;
        telling->step++;
        template_write(telling, PHRASE_MOVE, &show->stage->sink->buffer, NULL);
    } else if (ending->solved) {
        telling->moves = telling->step;
        template_write(telling, PHRASE_END, &show->stage->sink->buffer, NULL);
    }
}

static void finish(Show *show) {
    TextShow *text = (TextShow *)show;
    transcriber_free(&text->transcriber);
    buffer_free(&text->waiting);
}

Show *show_text(const Stage *stage) {
    TextShow *text = memory_zeroed(1, sizeof *text);
    text->show = (Show){begin, write_moves, end, finish, .stage = stage};
    return &text->show;
}
