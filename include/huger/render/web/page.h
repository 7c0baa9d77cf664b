/* Web pages that fetch nothing, and the player in them. */
#ifndef HUGER_RENDER_WEB_PAGE_H
#define HUGER_RENDER_WEB_PAGE_H

#include "huger/render/buffered_show.h"

/* Up to the opening of the page's <main>. */
void page_begin(Buffer *out, const char *title, const Visuals *visuals);
void page_end(Buffer *out);
/* An element whose content is text. */
void page_add_element(Buffer *out, const char *tag, const char *attributes, Span text);

typedef struct {
    size_t whole; /* that it opens at */
    bool at_fault;
    bool shows_calls;
    Span text; /* the lines that the runs' moves stand on, to show beside them; may be empty */
    uint64_t first_line;
    uint64_t fault_line;
} PlayerOpening;

/* The stage's sink is not used. */
void page_add_player(Buffer *out, const Stage *stage, const WholeRun *runs, size_t count,
                     PlayerOpening opening);
/* A board, as a picture within a page. */
void page_add_still(Buffer *out, const Stage *stage, const WholeRun *whole);

#endif
