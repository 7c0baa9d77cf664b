/* Stands in for cairo and giflib in `make static`: their fonts cannot be linked in. */
#include "huger/base/memory.h"
#include "huger/render/show.h"

static Show *refusal(const Stage *stage, const char *format) {
    Show *show = memory_zeroed(1, sizeof *show);
    show->stage = stage;
    show->failure =
        memory_printf("this static build cannot write %s; try -f svg or -f html, or the usual build", format);
    return show;
}

Show *show_gif(const Stage *stage) {
    return refusal(stage, "GIF");
}

Show *show_png(const Stage *stage) {
    return refusal(stage, "PNG");
}
