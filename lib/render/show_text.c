/* The assignment's transcript. */
#include <inttypes.h>

#include "huger/base/memory.h"
#include "huger/render/show.h"
#include "huger/text/transcript.h"

/* Few enough that their text stays in the processor's cache. */
enum { STEPS_AT_ONCE = 256 };

typedef struct {
    Show show;
    Transcriber transcriber;
    uint64_t done;
} TextShow;

static void begin(Show *show, const ShownPart *take) {
    TextShow *text = (TextShow *)show;
    const Stage *stage = show->stage;
    text->done = take->done;
    transcriber_start(&text->transcriber, stage->names, stage->indent, &take->start, take->done + 1);
    buffer_text(&stage->sink->buffer, TRANSCRIPT_BANNER "\n");
    transcriber_write_state(&text->transcriber, &stage->sink->buffer);
}

static void write_moves(Show *show, const Move *moves, size_t count) {
    TextShow *text = (TextShow *)show;
    text->done += count;
    for (size_t at = 0; at < count; at += STEPS_AT_ONCE) {
        transcriber_write_steps(&text->transcriber, &show->stage->sink->buffer, moves + at,
                                MIN(count - at, STEPS_AT_ONCE));
        sink_spill(show->stage->sink);
    }
}

static void end(Show *show, const Ending *ending) {
    const TextShow *text = (const TextShow *)show;
    Buffer *out = &show->stage->sink->buffer;
    if (ending->illegal) {
        buffer_printf(out, TRANSCRIPT_STEP "%" PRIu64 ": Move ", text->done + 1);
        transcript_describe_move(out, show->stage->names, text->transcriber.game.puzzle,
                                 ending->illegal_move);
        buffer_text(out, ".\n");
    } else if (ending->solved) {
        buffer_text(out, TRANSCRIPT_DONE "\n");
    }
}

Show *show_text(const Stage *stage) {
    TextShow *text = memory_zeroed(1, sizeof *text);
    text->show = (Show){begin, write_moves, end, .stage = stage};
    return &text->show;
}
