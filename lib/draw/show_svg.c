/* One SVG file, with a panel for each run. */
#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "narration.h"
#include "svg_panel.h"

_Static_assert((int)MAX_SVG_MOVES <= (int)TAPE_CHUNK_MOVES, "a film is read in one chunk");

static void begin(Show *show, const Take *take) {
    archive_begin(show, take);
    if (((Archive *)show)->film_count > MAX_SVG_RUNS) {
        show->failure = memory_printf("an SVG holds %d runs at most; choose one with --run", MAX_SVG_RUNS);
    }
}

static void keep_moves(Show *show, const Move *moves, size_t count) {
    if (tape_length(&((Archive *)show)->tape) + count > MAX_SVG_MOVES) {
        show->failure = memory_printf(
            "an SVG holds %d moves at most; choose some with --steps A-B, or a still with --at K",
            MAX_SVG_MOVES);
    } else {
        archive_moves(show, moves, count);
    }
}

/* What a screen reader says in place of the picture. */
static void write_title(Buffer *out, const Archive *archive) {
    Narration narration = {0};
    buffer_text(out, "<title>");
    for (const Film *film = archive->films; film < archive->films + archive->film_count; film++) {
        narration_begin(&narration, archive->show.stage, &film->take);
        narration_end(&narration, &film->take, film->take.done + film->count, &film->ending);
        char *text = memory_printf("%s%s. %s%s%s", film > archive->films ? " " : "", narration.scene.title,
                                   film->take.still ? narration.scene.caption : "",
                                   film->take.still ? ". " : "", narration.scene.message);
        unicode_add_xml(out, span_head(span_of(text), strlen(text) - (*narration.scene.message == '\0')));
        free(text);
    }
    buffer_text(out, "</title>\n");
    narration_free(&narration);
}

static void write_file(Archive *archive) {
    const Stage *stage = archive->show.stage;
    Buffer *out = &stage->sink->buffer;
    Buffer panels = {0};
    PanelSize whole = {0, 0};
    for (const Film *film = archive->films; film < archive->films + archive->film_count; film++) {
        Move moves[TAPE_CHUNK_MOVES];
        const size_t count = tape_read(&archive->tape, film->at, film->at + film->count, moves);
        /* Animations share one set of names with the page, where two files are pasted into it. */
        uint64_t hash = span_hash(stage->visuals->delay_ms + whole.height,
                                  (Span){(const char *)moves, count * sizeof *moves});
        hash = span_hash(hash, (Span){(const char *)film->take.start.height, MAX_PEGS});
        char *id = memory_printf("h%06" PRIx64, hash >> 40);
        buffer_printf(&panels, "<g transform=\"translate(0,%zu)\">\n", whole.height);
        const PanelSize size = svg_panel_write(&panels, stage, film, moves, id);
        buffer_text(&panels, "</g>\n");
        whole = (PanelSize){MAX(whole.width, size.width), whole.height + size.height};
        free(id);
    }
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%zu\" height=\"%zu\" "
                  "viewBox=\"0 0 %zu %zu\" "
                  "font-family=\"system-ui,sans-serif\" font-size=\"14\" fill=\"#%06x\">\n",
                  whole.width, whole.height, whole.width, whole.height, stage->visuals->inks[INK_TEXT]);
    write_title(out, archive);
    /* A card of its own, as an <img> cannot know the colour of its page. */
    buffer_printf(out,
                  "<rect x=\".5\" y=\".5\" width=\"%zu\" height=\"%zu\" rx=\"10\" fill=\"#%06x\" "
                  "stroke=\"#%06x\" stroke-opacity=\".4\"/>\n",
                  whole.width - 1, whole.height - 1, stage->visuals->inks[INK_BACKGROUND],
                  stage->visuals->inks[INK_PEG]);
    buffer_add(out, buffer_span(&panels));
    buffer_text(out, "</svg>\n");
    buffer_free(&panels);
}

static void finish(Show *show) {
    Archive *archive = (Archive *)show;
    if (show->failure == NULL && archive->film_count > 0) {
        write_file(archive);
    }
    archive_free(archive);
}

Show *show_svg(const Stage *stage) {
    Archive *archive = memory_zeroed(1, sizeof *archive);
    archive->show = (Show){begin, keep_moves, archive_end, finish, .stage = stage};
    return &archive->show;
}
