#include "huger/render/narration.h"

#include <inttypes.h>

#include "huger/text/allowance.h"
#include "huger/text/transcript.h"

static void set_calls(Narration *narration, const ShownPart *take, uint64_t step) {
    const Lineage *lineage = narration->lineage;
    if (lineage != NULL) {
        narration->scene.calls =
            call_stack_text(&narration->stack, narration->solver, lineage, take->names, step);
        narration->scene.call_columns = call_stack_columns(take->start.game, take->names);
        narration->scene.departed = lineage->departure > 0 && step >= lineage->departure;
    }
}

static void add_allowed_moves(Buffer *title, Game game) {
    const bool adjacent = game.barred == allowance_barred((Allowance){.kind = ALLOW_ADJACENT}, game.pegs);
    const bool cyclic = game.barred == allowance_barred((Allowance){.kind = ALLOW_CYCLIC}, game.pegs);
    if (adjacent || cyclic) {
        buffer_text(title, adjacent ? ", adjacent pegs only" : ", cyclic");
    } else if (game.barred != 0) {
        buffer_text(title, ", allowing ");
        allowance_write(title, game);
    }
}

void narration_begin(Narration *narration, const Stage *stage, const ShownPart *take,
                     const Lineage *lineage) {
    narration->solver = stage->solver;
    narration->lineage = lineage;
    const Game game = take->start.game;
    Buffer *title = &narration->title;
    title->size = 0;
    buffer_add(title, name_span(&stage->visuals->title));
    if (title->size == 0) {
        buffer_printf(title, "Tower of %s, %u %s", game.puzzle == PUZZLE_HUGER ? "Huger" : "Hanoi", game.size,
                      puzzle_unit(game.puzzle, game.size));
        if (game.pegs > MIN_PEGS) {
            buffer_printf(title, ", %u pegs", game.pegs);
        }
    }
    add_allowed_moves(title, game);
    narration->scene = (Scene){take->start, .title = buffer_string(title)};
    narration_step(narration, take, take->done, take->has_last ? &take->last : NULL);
}

void narration_step(Narration *narration, const ShownPart *take, uint64_t step, const Move *last) {
    Scene *scene = &narration->scene;
    Buffer *caption = &narration->caption;
    caption->size = 0;
    buffer_printf(caption, "Move %" PRIu64, step);
    if (take->last_step.known && step <= take->last_step.value) {
        buffer_printf(caption, " of %" PRIu64, take->last_step.value);
    }
    buffer_text(caption, last != NULL ? ": " : step == 0 ? ": the start" : "");
    scene->has_last = last != NULL;
    if (last != NULL) {
        scene->last = *last;
        transcript_describe_move(caption, take->names, take->start.game.puzzle, *last);
    }
    scene->caption = buffer_string(caption);
    scene->message = NULL;
    scene->tone = TONE_PLAIN;
    scene->has_refused = false;
    set_calls(narration, take, step);
}

void narration_end(Narration *narration, const ShownPart *take, uint64_t step, const Ending *ending) {
    Scene *scene = &narration->scene;
    Buffer *message = &narration->message;
    message->size = 0;
    if (ending->failed) {
        buffer_printf(message, "Error at move %" PRIu64 ": %s.", ending->fault_step, ending->message);
    } else if (ending->solved) {
        buffer_printf(message, "Success: solved in %" PRIu64 " move%s. Done!", step, plural(step));
    } else if (!take->still) {
        buffer_printf(message, "The part shown ends after move %" PRIu64 ".", step);
    }
    scene->message = buffer_string(message);
    scene->tone = ending->failed ? TONE_ERROR : ending->solved ? TONE_SUCCESS : TONE_PLAIN;
    scene->has_refused = ending->illegal;
    scene->refused = ending->illegal_move;
    scene->has_last = scene->has_last && take->still;
    set_calls(narration, take, step + ending->illegal);
}

void narration_free(Narration *narration) {
    buffer_free(&narration->title);
    buffer_free(&narration->caption);
    buffer_free(&narration->message);
    call_stack_free(&narration->stack);
}
