/* A still, with a panel for each run, at twice the SVG's size so that it stays sharp on a slide. */
#include <sys/param.h>

#include "huger/base/memory.h"
#include "raster.h"

static cairo_status_t add_bytes(void *out, const unsigned char *bytes, unsigned int size) {
    buffer_add(out, (Span){(const char *)bytes, size});
    return CAIRO_STATUS_SUCCESS;
}

static char *write_file(const Stage *stage, const WholeRun *runs, size_t count) {
    Plot plots[MAX_PICTURE_RUNS];
    size_t width = 0;
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        plots[i] = plot_of(stage, &runs[i]);
        width = MAX(width, plots[i].width);
        height += plots[i].height;
    }
    Raster raster;
    Narration narration = {0};
    char *failure = raster_open(&raster, width, height, 2);
    raster_clear(&raster, stage->visuals->inks[INK_BACKGROUND]);
    for (size_t i = 0; i < count; i++) {
        whole_run_end(stage, &runs[i], &narration);
        plot_scene(&plots[i], &raster.canvas, &narration.scene);
        cairo_translate(raster.cairo, 0, (double)plots[i].height);
    }
    if (failure == NULL && cairo_surface_write_to_png_stream(raster.surface, add_bytes,
                                                             &stage->sink->buffer) != CAIRO_STATUS_SUCCESS) {
        failure = memory_printf("cannot encode the PNG");
    }
    narration_free(&narration);
    raster_close(&raster);
    return failure;
}

Show *show_png(const Stage *stage) {
    static const BufferedFormat FORMAT = {"a PNG", MAX_PICTURE_MOVES, MAX_PICTURE_RUNS, false, write_file};
    return show_buffered(stage, &FORMAT);
}
