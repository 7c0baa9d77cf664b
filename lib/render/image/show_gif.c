/* A looping GIF of the runs in turn. Each frame holds only the pixels that changed. */
#include <gif_lib.h>
#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/memory.h"
#include "huger/render/pace.h"
#include "raster.h"

#define SCALE 1.5
/* Browsers slow down any frame that is shorter than 20 ms. */
enum {
    COLOURS = 256,
    UNCHANGED = COLOURS - 1,
    MEMO_SLOTS = 1 << 14,
    GIF_FRAME_MS = 30,
    SHORTEST_MS = 20,
    MOST_FRAMES = 4000
};

typedef struct {
    const Stage *stage;
    Raster raster;
    GifFileType *file;
    Rgb palette[COLOURS];
    size_t colours;
    uint32_t memo[MEMO_SLOTS]; /* a colour, with one more than its index above it */
    uint32_t *shown;
    GifPixelType *row;
    bool failed;
} Gif;

static int channel(Rgb colour, int shift) {
    return (int)(colour >> shift & 0xff);
}

static void add_blends(Gif *gif, Rgb from, Rgb to, int steps) {
    for (int step = 0; step < steps && gif->colours < UNCHANGED; step++) {
        Rgb blend = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            blend |= (Rgb)((channel(from, shift) * (steps - step) + channel(to, shift) * step) / steps)
                     << shift;
        }
        gif->palette[gif->colours++] = blend;
    }
}

/* Every pixel is one of the config's colours, or lies on an edge between two. */
static void choose_palette(Gif *gif, const Visuals *visuals) {
    const Rgb paper = visuals->inks[INK_BACKGROUND];
    const int steps = (UNCHANGED - 3) / (INK_COUNT + 2 + 2 * (int)visuals->palette_size);
    add_blends(gif, paper, paper, 1);
    add_blends(gif, 0, 0, 1);
    add_blends(gif, 0xffffff, 0, 1);
    for (size_t i = 0; i < INK_COUNT + visuals->palette_size; i++) {
        const Rgb colour = i < INK_COUNT ? visuals->inks[i] : visuals->palette[i - INK_COUNT];
        add_blends(gif, colour, paper, steps);
        add_blends(gif, colour, rgb_contrast(colour), i <= INK_GARNET || i >= INK_COUNT ? steps : 0);
    }
}

static GifPixelType index_of(Gif *gif, Rgb colour) {
    uint32_t *memo = &gif->memo[(colour * 2654435761U >> 16) % MEMO_SLOTS];
    for (int i = 0, least = INT32_MAX, known = *memo >> 24 != 0 && (*memo & 0xffffff) == colour;
         !known && i < (int)gif->colours; i++) {
        int error = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            error += (channel(colour, shift) - channel(gif->palette[i], shift)) *
                     (channel(colour, shift) - channel(gif->palette[i], shift));
        }
        *memo = error < least ? (uint32_t)(i + 1) << 24 | colour : *memo;
        least = MIN(least, error);
    }
    return (GifPixelType)((*memo >> 24) - 1);
}

static int add_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    buffer_add(file->UserData, (Span){(const char *)bytes, (size_t)size});
    return size;
}

static void write_head(Gif *gif) {
    GifColorType colours[COLOURS] = {0};
    for (size_t i = 0; i < gif->colours; i++) {
        colours[i] = (GifColorType){(GifByteType)(gif->palette[i] >> 16), (GifByteType)(gif->palette[i] >> 8),
                                    (GifByteType)gif->palette[i]};
    }
    EGifSetGifVersion(gif->file, true);
    gif->failed = !EGifPutScreenDesc(gif->file, gif->raster.width, gif->raster.height, 8, 0,
                                     &(ColorMapObject){COLOURS, 8, false, colours}) ||
                  !EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) ||
                  !EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") ||
                  !EGifPutExtensionBlock(gif->file, 3, "\1\0\0") ||
                  !EGifPutExtensionTrailer(gif->file); /* loop for ever */
}

static void write_frame(Gif *gif, const Plot *plot, const Scene *scene, int64_t delay_ms) {
    Raster *raster = &gif->raster;
    raster_clear(raster, plot->visuals->inks[INK_BACKGROUND]);
    plot_scene(plot, &raster->canvas, scene);
    cairo_surface_flush(raster->surface);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(raster->surface);
    const size_t width = (size_t)raster->width;
    size_t left = width - 1;
    size_t right = 0;
    size_t top = (size_t)raster->height - 1;
    size_t bottom = 0;
    for (size_t y = 0; y < (size_t)raster->height; y++) {
        for (size_t x =
                 memcmp(pixels + y * width, gif->shown + y * width, width * sizeof *pixels) == 0 ? width : 0;
             x < width; x++) {
            if (pixels[y * width + x] != gif->shown[y * width + x]) {
                left = MIN(left, x);
                right = MAX(right, x);
                top = MIN(top, y);
                bottom = y;
            }
        }
    }
    left = MIN(left, right);
    top = MIN(top, bottom);
    GifByteType control[4];
    EGifGCBToExtension(
        &(GraphicsControlBlock){DISPOSE_DO_NOT, false, (int)MAX(delay_ms, SHORTEST_MS) / 10, UNCHANGED},
        control);
    gif->failed |= !EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) ||
                   !EGifPutImageDesc(gif->file, (int)left, (int)top, (int)(right + 1 - left),
                                     (int)(bottom + 1 - top), false, NULL);
    for (size_t y = top; y <= bottom && !gif->failed; y++) {
        for (size_t x = left, at = y * width + left; x <= right; x++, at++) {
            gif->row[x] = pixels[at] == gif->shown[at] ? UNCHANGED : index_of(gif, pixels[at] & 0xffffff);
            gif->shown[at] = pixels[at];
        }
        gif->failed = !EGifPutLine(gif->file, gif->row + left, (int)(right + 1 - left));
    }
    gif->failed |= !sink_spill(gif->stage->sink);
}

/* A long game has fewer frames to a move, so that the file stays in bounds. */
static void write_whole_run(Gif *gif, const WholeRun *whole, size_t done, size_t total) {
    const Stage *stage = gif->stage;
    const Plot plot = plot_of(stage, whole);
    const int64_t delay = stage->visuals->delay_ms;
    const int64_t travel = travel_ms(stage->visuals, delay);
    const int64_t frames = MIN(travel / GIF_FRAME_MS, (int64_t)(MOST_FRAMES / MAX(total, 1)) - 1);
    const int64_t period = frames > 0 ? travel / frames / 10 * 10 : 0;
    Narration narration = {0};
    Scene *scene = &narration.scene;
    whole_run_begin(stage, whole, &narration);
    for (size_t i = 0; i < whole->count && !gif->failed; i++) {
        if (i == 0) {
            write_frame(gif, &plot, scene, START_PAUSE_MS);
        }
        board_play(&scene->board, &whole->moves[i], 1);
        narration_step(&narration, &whole->take, whole->take.done + i + 1, &whole->moves[i]);
        for (int64_t frame = 1; frame <= frames + 1; frame++) {
            scene->travel = frame <= frames ? (double)frame / (double)(frames + 1) : 0;
            write_frame(gif, &plot, scene, frame <= frames ? period : delay - frames * period);
        }
        if (stage->progress != NULL) {
            stage->progress(stage->context, done + i + 1, total);
        }
    }
    whole_run_end(stage, whole, &narration);
    write_frame(gif, &plot, scene, END_PAUSE_MS);
    narration_free(&narration);
}

static char *write_file(const Stage *stage, const WholeRun *runs, size_t count) {
    size_t width = 0;
    size_t height = 0;
    size_t total = 0;
    for (const WholeRun *whole = runs; whole < runs + count; whole++) {
        const Plot plot = plot_of(stage, whole);
        width = MAX(width, plot.width);
        height = MAX(height, plot.height);
        total += whole->count;
    }
    Gif *gif = memory_zeroed(1, sizeof *gif);
    char *failure = raster_open(&gif->raster, width, height, width > 1280 || height > 720 ? 1 : SCALE);
    if (failure == NULL) {
        int error = 0;
        gif->stage = stage;
        gif->file = memory_checked(EGifOpen(&stage->sink->buffer, add_bytes, &error));
        gif->shown =
            memory_zeroed((size_t)gif->raster.width * (size_t)gif->raster.height, sizeof *gif->shown);
        gif->row = memory_zeroed((size_t)gif->raster.width, sizeof *gif->row);
        choose_palette(gif, stage->visuals);
        write_head(gif);
        for (size_t i = 0, done = 0; i < count && !gif->failed; done += runs[i++].count) {
            write_whole_run(gif, &runs[i], done, total);
        }
        gif->failed |= !EGifCloseFile(gif->file, &error);
        failure = gif->failed && stage->sink->error == 0 ? memory_printf("cannot encode the GIF") : NULL;
    }
    raster_close(&gif->raster);
    free(gif->shown);
    free(gif->row);
    free(gif);
    return failure;
}

Show *show_gif(const Stage *stage) {
    static const BufferedFormat FORMAT = {"a GIF", MAX_PICTURE_MOVES, MAX_PICTURE_RUNS, false, write_file};
    return show_buffered(stage, &FORMAT);
}
