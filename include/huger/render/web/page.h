/* Web pages that fetch nothing. */
#ifndef HUGER_RENDER_WEB_PAGE_H
#define HUGER_RENDER_WEB_PAGE_H

#include "huger/render/buffered_show.h"

/* Up to the opening of the page's <main>. */
void page_begin(Buffer *out, const char *title, const Visuals *visuals);
/* A page that has a player must say so here. */
void page_end(Buffer *out, bool has_player);
/* An element whose content is text. */
void page_add_element(Buffer *out, const char *tag, const char *attributes, Span text);
/* A board, as a picture that needs no script. */
void page_add_still(Buffer *out, const Stage *stage, const WholeRun *whole);

/* A small player within a page, which opens at its first run's end. `ending`, unless NULL, is the caption
 * there, in place of any message. The stage's sink is not used. */
void page_add_player(Buffer *out, const Stage *stage, const WholeRun *runs, size_t count, const char *ending);

#endif
