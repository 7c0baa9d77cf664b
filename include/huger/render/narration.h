/* The words around a picture, the same in every kind of output. */
#ifndef HUGER_RENDER_NARRATION_H
#define HUGER_RENDER_NARRATION_H

#include "huger/render/call_stack.h"
#include "huger/render/scene.h"
#include "huger/render/show.h"

/* A scene and the text that it points to. A zeroed one is ready. */
typedef struct {
    Scene scene;
    Buffer title;
    Buffer caption;
    Buffer message;
    Solver *solver;
    const Lineage *lineage; /* NULL where no calls are shown */
    CallStack stack;
} Narration;

/* Sets the scene to the take's start. With a lineage, which must last, every scene has its calls. */
void narration_begin(Narration *narration, const Stage *stage, const ShownPart *take, const Lineage *lineage);
/* Says that the scene's board is the one after move number `step`, which was `last` (NULL at the start). */
void narration_step(Narration *narration, const ShownPart *take, uint64_t step, const Move *last);
/* Adds the success or error message, and marks an illegal move. */
void narration_end(Narration *narration, const ShownPart *take, uint64_t step, const Ending *ending);
void narration_free(Narration *narration);

#endif
